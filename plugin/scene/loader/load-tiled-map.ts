import type * as Phaser from "phaser";
import { refuse } from "../../grid/misuse.js";
import { blaming } from "../../tiled/files/document.js";
import { readTiled } from "../../tiled/files/read-tiled.js";
import { TILED_JSON } from "../tilemap/source.js";
import { correctNewLayers } from "./corrections.js";
import { Downloads } from "./downloads.js";
import { jsonForPhaser } from "./phaser-json.js";
import { loadSheets } from "./sheets.js";

/**
 * Queues a map as Tiled saves it (.tmx, .tmj or .json) with its tilesets, templates and images. Call it in `preload`,
 * then `this.make.tilemap({ key })` as usual. Its layers are drawn as Tiled draws them.
 *
 * A failure is logged, and emits the loader's "loaderror" with a file whose `error` names the cause.
 */
export function loadTiledMap(scene: Phaser.Scene, key: string, url: string): void {
  if (!scene?.load?.addFile) refuse("scene", scene, "a Phaser scene: loadTiledMap(this, key, url)");
  if (typeof key !== "string" || !key) refuse("key", key, "a name for the map");
  if (typeof url !== "string" || !url) refuse("url", url, 'the path of the map file, such as "maps/level.tmx"');
  const downloads = new Downloads(scene, key, url);
  const { game } = scene.sys;
  downloads.queueMap(() => blaming(downloads.mapUrl, () => cacheEntryOf(game, downloads)));
}

async function cacheEntryOf(game: Phaser.Game, downloads: Downloads): Promise<object> {
  const source = await readTiled(downloads.mapUrl, (url) => downloads.read(url));
  const data = jsonForPhaser(source, await loadSheets(source, game.textures, downloads));
  return {
    format: TILED_JSON,
    corrected: true,
    /** Phaser reads this as it makes a Tilemap, in whichever scene: the last moment before layers can appear. */
    get data() {
      correctNewLayers(game);
      return data;
    },
  };
}
