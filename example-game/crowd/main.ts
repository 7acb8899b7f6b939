import { startGame } from "../shell/start-game.js";
import { CrowdScene } from "./crowd-scene.js";

// Multisampling only smooths the edges of shapes, and makes 2,000 sprites slow where there is no GPU.
startGame(CrowdScene, { antialiasGL: false });
