import { onTestFinished } from "vitest";
import { SteppedGame } from "./stepped-game.js";

/**
 * Boots a real Phaser game for the running test, and destroys it afterwards. See `SteppedGame` for the options.
 *
 *     const game = await startGame({ renderer: "canvas", plugin: PathfindingPlugin, preload: (scene) => ... });
 *     game.scene.add.sprite(0, 0, game.addTexture("hero", 16, 16));
 *     game.step(60);
 */
export async function startGame(options) {
  const game = await SteppedGame.boot(options);
  onTestFinished(() => game.destroy());
  return game;
}
