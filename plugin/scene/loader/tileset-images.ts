import type * as Phaser from "phaser";
import { resolvePath } from "../../tiled/files/paths.js";
import type { TiledMap, TiledTile, TiledTileset } from "../../tiled/json/format.js";
import { tilesInImage } from "../../tiled/json/tile-counts.js";
import type { Downloads } from "./downloads.js";

type Textures = Phaser.Textures.TextureManager;

/** One of Phaser's tilesets: a tileset of Tiled's that has one image, or one tile of a collection of images. */
export interface TilesetImage {
  readonly tileset: TiledTileset;
  /** The tileset that Tiled saved. */
  readonly saved: TiledTileset;
  /** The part of the image that is the tile. */
  readonly crop?: { x: number; y: number; width: number; height: number };
  /** The tileset's name, unless another map's art has taken that. */
  textureKey: string;
}

/** For each game, the art that went under each texture key. */
const artByKey = new WeakMap<Textures, Map<string, string>>();

/** Loads a map's images as textures named after their tilesets. A texture that the game has by that name is kept. */
export async function loadTilesetImages(
  source: TiledMap,
  textures: Textures,
  downloads: Downloads,
): Promise<TilesetImage[]> {
  const images = source.tilesets.flatMap(imagesOf);
  const claims = artByKey.get(textures) ?? new Map<string, string>();
  artByKey.set(textures, claims);
  const wanted = new Map<string, TilesetImage[]>();
  const wantedKeys = new Set<string>();
  const isTaken = (key: string): boolean => wantedKeys.has(key) || downloads.hasImage(key);
  for (const entry of images) {
    const { name, image, transparentcolor, tilewidth, tileheight, margin, spacing } = entry.tileset;
    if (isTaken(name) && !claims.has(name)) continue;
    const url = resolvePath(downloads.mapUrl, image!);
    const art = [url, transparentcolor, tilewidth, tileheight, margin, spacing, entry.crop?.x, entry.crop?.y].join(" ");
    if (isTaken(name) && claims.get(name) !== art) entry.textureKey = art;
    if (isTaken(entry.textureKey)) continue;
    claims.set(entry.textureKey, art);
    wantedKeys.add(entry.textureKey);
    wanted.set(url, [...(wanted.get(url) ?? []), entry]);
  }

  await Promise.all(
    Array.from(wanted, ([url, users]) =>
      downloads.readImage(users[0].textureKey, url, (image) => {
        for (const entry of users) addTexture(textures, entry, image);
      }),
    ),
  );
  for (const entry of images) measure(entry, textures);
  return images;
}

/** Phaser names a collection's tiles by their images. The first also goes by the collection's name, and brings the rest. */
function imagesOf(saved: TiledTileset): TilesetImage[] {
  if (saved.image) {
    const name = saved.name || saved.image;
    return [{ tileset: { ...saved, name }, saved, textureKey: name }];
  }
  const tiles = (saved.tiles ?? []).filter(({ image }) => image);
  const images = tiles.map((tile) => imageOfTile(saved, tile));
  return saved.name && tiles.length > 0 ? [imageOfTile(saved, tiles[0], saved.name), ...images] : images;
}

function imageOfTile(saved: TiledTileset, tile: TiledTile, givenName?: string): TilesetImage {
  const { id, image, imagewidth = 0, imageheight = 0, x = 0, y = 0, width = imagewidth, height = imageheight } = tile;
  const crop = x || y || width !== imagewidth || height !== imageheight ? { x, y, width, height } : undefined;
  const name = givenName ?? (crop ? `${image}#${id}` : image!);
  const tileset = {
    name,
    image,
    firstgid: saved.firstgid + id,
    tilewidth: width,
    tileheight: height,
    imagewidth: width,
    imageheight: height,
    // A frame is counted from this tileset's `firstgid`, and so may be negative.
    tiles: [{ ...tile, id: 0, animation: tile.animation?.map((frame) => ({ ...frame, tileid: frame.tileid - id })) }],
  };
  return { tileset, saved, crop, textureKey: name };
}

/** Each tile is a numbered frame, as in a sprite sheet, which is what `createFromObjects` looks for. */
function addTexture(textures: Textures, entry: TilesetImage, image: HTMLImageElement): void {
  const { textureKey, crop, tileset } = entry;
  if (textures.exists(textureKey)) return;
  const isPlain = !crop && !tileset.transparentcolor;
  const texture = isPlain
    ? textures.addImage(textureKey, image)!
    : textures.addCanvas(textureKey, repaint(image, entry))!;
  measure(entry, textures);
  const { tilewidth, tileheight, margin = 0, spacing = 0 } = tileset;
  const { columns, tilecount } = tilesInImage(tileset);
  for (let id = 0; id < tilecount; id++) {
    const x = margin + (id % columns) * (tilewidth + spacing);
    texture.add(id, 0, x, margin + Math.floor(id / columns) * (tileheight + spacing), tilewidth, tileheight);
  }
  // A Tileset counts its tiles by these bounds, from which Phaser 4 would leave out the margin.
  const { imagewidth: width, imageheight: height } = usedAreaOf(tileset);
  Object.assign(texture, { getFrameBounds: () => ({ x: 0, y: 0, width, height }) });
}

function repaint(image: HTMLImageElement, { crop, tileset }: TilesetImage): HTMLCanvasElement {
  const { x = 0, y = 0, width = image.width, height = image.height } = crop ?? {};
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = canvas.getContext("2d")!;
  context.drawImage(image, -x, -y);
  if (tileset.transparentcolor) clearColor(context, parseInt(tileset.transparentcolor.slice(-6), 16));
  return canvas;
}

function clearColor(context: CanvasRenderingContext2D, rgb: number): void {
  const pixels = context.getImageData(0, 0, context.canvas.width, context.canvas.height);
  const { data } = pixels;
  for (let at = 0; at < data.length; at += 4) {
    if (((data[at] << 16) | (data[at + 1] << 8) | data[at + 2]) === rgb) data[at + 3] = 0;
  }
  context.putImageData(pixels, 0, 0);
}

/** Like Tiled, trusts the image over the size that was saved for it, which may be missing or out of date. */
function measure({ tileset, saved, textureKey }: TilesetImage, textures: Textures): void {
  const isOurs = artByKey.get(textures)!.has(textureKey);
  if (!textures.exists(textureKey) || (!isOurs && tileset.imagewidth)) return;
  const { width, height } = textures.get(textureKey).source[0];
  Object.assign(tileset, { imagewidth: width, imageheight: height });
  if (!saved.image) Object.assign(tileset, { tilewidth: width, tileheight: height });
}

/** The image size from which Phaser counts as many tiles as Tiled does. Phaser wants the margin on all four sides. */
export function usedAreaOf(tileset: TiledTileset): { imagewidth: number; imageheight: number } {
  const { tilewidth, tileheight, margin = 0, spacing = 0 } = tileset;
  const { columns, tilecount } = tilesInImage(tileset);
  return {
    imagewidth: 2 * margin + columns * (tilewidth + spacing) - spacing,
    imageheight: 2 * margin + (tilecount / columns || 0) * (tileheight + spacing) - spacing,
  };
}
