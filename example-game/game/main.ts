import { startGame } from "../shell/start-game.js";
import { CaravanScene } from "./caravan-scene.js";

startGame(CaravanScene);
