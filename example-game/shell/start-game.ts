import * as Phaser from "phaser";
import { PathfindingPlugin } from "phaser-pathfinder";

/** Runs a scene, with the plugin, on a canvas that fills the page's `#stage`. */
export function startGame(scene: Phaser.Types.Scenes.SceneType, render?: Phaser.Types.Core.RenderConfig): void {
  const stage = document.getElementById("stage")!;
  const density = Math.min(devicePixelRatio, 2);

  const game = new Phaser.Game({
    scene,
    plugins: { scene: [{ key: "pathfinding", plugin: PathfindingPlugin, mapping: "pathfinding" }] },
    backgroundColor: "#141b24",
    disableContextMenu: true,
    input: { activePointers: 2 },
    audio: { noAudio: true },
    fps: { smoothStep: false }, // A slow device skips frames rather than play in slow motion.
    render: { maxTextures: 1, ...render }, // A simpler shader, which is far quicker where there is no GPU.
    scale: { parent: stage, zoom: 1 / density },
  });

  // The canvas fills the stage with the screen's own pixels, which keeps it sharp on a phone.
  const fillStage = (): void => void game.scale.resize(stage.clientWidth * density, stage.clientHeight * density);
  game.events.once("ready", () => new ResizeObserver(fillStage).observe(stage));

  Object.assign(window, { game }); // For the browser's console, and the tests.
}
