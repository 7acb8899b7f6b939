/** The least distance between two agents' sprites, where one tile is `unit.x` by `unit.y` pixels. */
export function leastGap(agents, unit = { x: 32, y: 32 }) {
  let least = Infinity;
  for (const [index, { sprite: a }] of agents.entries()) {
    for (const { sprite: b } of agents.slice(0, index)) {
      least = Math.min(least, ((a.x - b.x) / unit.x) ** 2 + ((a.y - b.y) / unit.y) ** 2);
    }
  }
  return Math.sqrt(least);
}
