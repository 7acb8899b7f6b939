import { PathfindingPlugin } from "phaser-pathfinder";
import { startGame } from "../../support/game.js";
import { cacheMap, makeMap } from "../../support/tilemaps.js";

export * from "../../support/agents.js";

/** A running game with one map, drawn as rows of text. Its searches are not rationed, so that no test depends on a clock. */
export async function startLevel(rows, { shape, options, ...config } = {}) {
  const game = await startGame({ plugin: PathfindingPlugin, ...config });
  const { scene } = game;
  scene.pathfinding.frameBudget = Infinity;
  cacheMap(game, rows, shape);
  const { map, layer } = makeMap(game, shape);
  const nav = scene.pathfinding.add(map, options);
  const spriteAt = (place, rules) => {
    const { x, y } = nav.centerOf(place, rules);
    return scene.add.sprite(x, y, game.addTexture("unit", 16, 24));
  };
  const agentAt = (place, agentOptions = {}) => nav.agent(spriteAt(place, { size: agentOptions.size }), agentOptions);
  return { game, scene, map, layer, nav, spriteAt, agentAt };
}
