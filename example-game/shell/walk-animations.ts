import type * as Phaser from "phaser";
import type { Agent, Facing } from "phaser-pathfinder";

/** A sprite sheet has a row of four frames for each facing. */
const ROWS: Facing[] = ["right", "down-right", "down", "down-left", "left", "up-left", "up", "up-right"];

/** Has an agent's sprite walk the way it faces, and stand when it rests. */
export function animateWalk(agent: Agent<Phaser.GameObjects.Sprite>): void {
  const { sprite } = agent;
  ROWS.forEach((facing, row) => {
    const frames = sprite.anims.generateFrameNumbers(sprite.texture.key, { start: 4 * row, end: 4 * row + 3 });
    sprite.anims.create({ key: facing, frames, frameRate: 8, repeat: -1 });
  });
  agent.on("start", (facing) => sprite.play(facing, true));
  agent.on("turn", (facing) => sprite.play(facing, true));
  agent.on("end", () => sprite.stop().setFrame(4 * ROWS.indexOf(agent.facing)));
}
