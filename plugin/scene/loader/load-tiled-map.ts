import type * as Phaser from "phaser";
import { refuse } from "../../grid/misuse.js";
import { blaming } from "../../tiled/files/document.js";
import { projectOf, readTiled, type ReadTiledOptions } from "../../tiled/files/read-tiled.js";
import { markedSourceOf, TILED_JSON } from "../tilemap/source.js";
import { correctMap, onNextTilemap } from "./corrections.js";
import { Downloads } from "./downloads.js";
import { jsonForPhaser } from "./phaser-json.js";
import { loadTilesetImages } from "./tileset-images.js";

/**
 * Queues a map as Tiled saves it (.tmx, .tmj or .json) with its tilesets, templates and images. Call it in `preload`,
 * then `this.make.tilemap({ key })` as usual. Its layers are drawn as Tiled draws them.
 *
 * A failure is logged, and emits the loader's "loaderror" with a file whose `error` names the cause.
 */
export function loadTiledMap(scene: Phaser.Scene, key: string, url: string, options: ReadTiledOptions = {}): void {
  if (!scene?.load?.addFile) refuse("scene", scene, "a Phaser scene: loadTiledMap(this, key, url)");
  if (typeof key !== "string" || !key) refuse("key", key, "a name for the map");
  if (typeof url !== "string" || !url) refuse("url", url, 'the path of the map file, such as "maps/level.tmx"');
  const project = projectOf(options);
  const downloads = new Downloads(scene, key, url);
  const urls = { project: project && downloads.urlOf(project) };
  const { textures } = scene.sys.game;
  downloads.queueMap(() => blaming(downloads.mapUrl, () => cacheEntryOf(textures, downloads, urls)));
}

async function cacheEntryOf(
  textures: Phaser.Textures.TextureManager,
  downloads: Downloads,
  options: ReadTiledOptions,
): Promise<object> {
  const source = await readTiled(downloads.mapUrl, (url) => downloads.read(url), options);
  const images = await loadTilesetImages(source, textures, downloads);
  const data = jsonForPhaser(source, images);
  return {
    format: TILED_JSON,
    corrected: true,
    /** Phaser reads this just before it makes a Tilemap of it, in whichever scene. */
    get data() {
      onNextTilemap((map) => markedSourceOf(map) === source && correctMap(map, images));
      return data;
    },
  };
}
