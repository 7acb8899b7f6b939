import { startGame } from "../shell/start-game.js";
import { CrowdScene } from "./crowd-scene.js";

startGame(CrowdScene);
