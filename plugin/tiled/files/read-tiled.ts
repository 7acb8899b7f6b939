import { checkChoice, refuse } from "../../grid/misuse.js";
import { flatLayers } from "../extent.js";
import type { TiledMap, TiledTileset } from "../format.js";
import { ORIENTATIONS } from "../geometry.js";
import { fillDefaults } from "./defaults.js";
import { blaming, type DocumentKind, type FileContent, parseDocument } from "./document.js";
import { resolvePath } from "./paths.js";
import { applyTemplate, type Template } from "./templates.js";
import { decodeTileData } from "./tile-data.js";
import { upgrade } from "./upgrade.js";

/** Opens a file that the map refers to, by its path from the map. */
type Open = (path: string, kind: DocumentKind) => Promise<unknown>;

/**
 * Reads a map as Tiled saves it (.tmx, .tmj or .json) with its tilesets and templates, and gives Tiled's JSON with
 * all of them embedded and each layer's data as plain numbers. Rejects with an error that names the file and the cause.
 *
 * `read` fetches one file, as Node's `readFile` or `fetch` does. It is given a `URL` if `url` is one, else a string.
 */
export async function readTiled<Location extends string | URL>(
  url: Location,
  read: (url: Location extends string ? string : URL) => FileContent | Promise<FileContent>,
): Promise<TiledMap> {
  if (!url || !(typeof url === "string" || url instanceof URL)) refuse("url", url, "the map's path or URL");
  if (typeof read !== "function") refuse("read", read, "a function that reads a file, such as readFile or fetch");
  const mapUrl = String(url);
  const opened = new Map<string, Promise<unknown>>();
  const openOnce = (file: string, kind: DocumentKind): Promise<unknown> => {
    const location = (): never => (typeof url === "string" ? file : new URL(file)) as never;
    const key = `${kind} ${file}`;
    if (!opened.has(key))
      opened.set(
        key,
        blaming(file, async () => parseDocument(await read(location()), kind)),
      );
    return opened.get(key)!;
  };

  return blaming(mapUrl, async () => {
    const saved = (await openOnce(mapUrl, "map")) as TiledMap;
    checkChoice("its orientation", saved.orientation, ORIENTATIONS);
    checkTileSize(saved, "its");
    const map = await embedFiles(saved, (path, kind) => openOnce(resolvePath(mapUrl, path), kind));
    for (const tileset of map.tilesets) if (tileset.image) checkTileSize(tileset, `tileset "${tileset.name}"'s`);
    decodeTileData(map);
    fillDefaults(map);
    return map;
  });
}

async function embedFiles(saved: TiledMap, open: Open): Promise<TiledMap> {
  const { tilesets: references = [] } = saved;
  const tilesets = await Promise.all(
    references.map(async ({ source, firstgid }, index) =>
      source ? { ...((await open(source, "tileset")) as TiledTileset), firstgid, type: undefined } : references[index],
    ),
  );
  const map = upgrade({ ...saved, tilesets });
  const firstgids = new Map<string, number>();
  for (const [index, { source, firstgid }] of references.entries()) {
    if (!Number.isInteger(firstgid) || firstgid < 1)
      refuse("a tileset's firstgid", firstgid, "a whole number, 1 or more");
    if (!source) continue;
    firstgids.set(resolvePath("", source), firstgid);
    rebaseImages(map.tilesets[index], source);
  }

  const lists = flatLayers(map).flatMap(({ layer }) => (layer.type === "objectgroup" ? [layer.objects] : []));
  await Promise.all(
    lists.flatMap((objects) =>
      objects.map(async (object, index) => {
        if (!object.template) return;
        objects[index] = applyTemplate(object, (await open(object.template, "template")) as Template, firstgids);
      }),
    ),
  );
  return map;
}

/** An external tileset names its images from its own folder. */
function rebaseImages(tileset: TiledTileset, source: string): void {
  for (const part of [tileset, ...(tileset.tiles ?? [])]) {
    if (part.image) part.image = resolvePath(source, part.image);
  }
}

function checkTileSize(part: TiledMap | TiledTileset, owner: string): void {
  for (const field of ["tilewidth", "tileheight"] as const) {
    if (!Number.isFinite(part[field]) || part[field] <= 0) refuse(`${owner} ${field}`, part[field], "a number above 0");
  }
}
