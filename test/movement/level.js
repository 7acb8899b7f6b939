import { worldFromTiled } from "phaser-pathfinder/core";
import { Stepper } from "../support/stepper.js";
import { tiledMap } from "../support/tilemaps.js";

export * from "../support/agents.js";

/** The loop of a server: it updates a World at a fixed rate. */
export class Loop extends Stepper {
  /** Called after each update. */
  watchers = [];

  constructor(world) {
    super();
    this.world = world;
  }

  step(frames = 1, fps = 60) {
    for (let frame = 0; frame < frames; frame++) {
      this.world.update(1000 / fps);
      for (const watch of this.watchers) watch();
    }
  }
}

/** A World of one map, drawn as rows of text, with its default work budget. */
export function startLevel(rows, { shape, options } = {}) {
  const nav = worldFromTiled(tiledMap(rows, shape), options);
  const spriteAt = (place, rules) => nav.centerOf(place, rules);
  const agentAt = (place, agentOptions = {}) => nav.agent(spriteAt(place, { size: agentOptions.size }), agentOptions);
  return { game: new Loop(nav), nav, spriteAt, agentAt };
}
