import { startGame } from "../shell/start-game.js";
import { VillageScene } from "./village-scene.js";

startGame(VillageScene);
