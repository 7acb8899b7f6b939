import { startGame } from "../shell/start-game.js";
import { MapScene } from "./map-scene.js";

startGame(MapScene);
