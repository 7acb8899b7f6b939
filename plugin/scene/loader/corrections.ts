import type * as Phaser from "phaser";
import type { TiledTileLayer } from "../../tiled/format.js";
import { TILE_BITS } from "../../tiled/gids.js";
import { type Layout, layoutOf } from "../tilemap/layout.js";
import { FLIP_X, FLIP_Y, type SheetsMark, TURN_60, TURN_120 } from "./phaser-json.js";
import type { Sheet } from "./sheets.js";
import { TilePlacer } from "./tile-placer.js";

type TilemapLayer = Phaser.Tilemaps.TilemapLayer;
type Tileset = Phaser.Tilemaps.Tileset;

/** Phaser's own way to choose a layer's tilesets again, which its types keep private. */
interface HasTilesets {
  setTilesets(tilesets: Tileset[]): void;
}

const corrected = new WeakSet<object>();

/** Until its scene shuts down, each new layer of a map from `loadTiledMap` is made to look as it does in Tiled. */
export function correctNewLayers(game: Phaser.Game): void {
  for (const { sys } of game.scene.scenes) {
    const { events } = sys;
    if (events.listeners("addedtoscene").includes(correctLayer)) continue;
    events.on("addedtoscene", correctLayer).once("shutdown", () => events.off("addedtoscene", correctLayer));
  }
}

function correctLayer(layer: TilemapLayer): void {
  const sheets = (layer.tilemap?.properties as SheetsMark | undefined)?.sheets?.();
  if (!sheets || layer.layer?.tilemapLayer !== layer || corrected.has(layer)) return;
  corrected.add(layer);
  const layout = layoutOf(layer.tilemap);
  const sheetOf = new Map(sheets.map((sheet, index) => [layer.tilemap.tilesets[index], sheet]));
  for (const [tileset, sheet] of sheetOf) giveTexture(tileset, sheet, layer.scene.sys.textures);
  layer.setVisible(layer.layer.visible);
  if (layer.type === "TilemapGPULayer") return;

  // One tile of a collection brings the others.
  const chosen = new Set(layer.tileset.map((tileset) => sheetOf.get(tileset)?.saved));
  const related = [...sheetOf].flatMap(([tileset, { saved }]) => (chosen.has(saved) ? tileset : []));
  const drawable = [...new Set([...layer.tileset, ...related])].filter(({ image }) => image);
  (layer as unknown as HasTilesets).setTilesets(drawable);

  const saved = layout.tiledLayerOf(layer.layer);
  if (saved && layout.lattice.kind === "hex") turnHexes(layer, saved, layout);
  TilePlacer.takeOver(layer, layout, (tileset) => sheetOf.get(tileset)?.saved.tileoffset);
}

/** Leaves alone a tileset to which the game gave a texture or spacing of its own. */
function giveTexture(tileset: Tileset, sheet: Sheet, textures: Phaser.Textures.TextureManager): void {
  const { name, margin = 0, spacing = 0 } = sheet.tileset;
  const isAsLoaded =
    (tileset.image?.key ?? name) === name && tileset.tileMargin === margin && tileset.tileSpacing === spacing;
  if (!isAsLoaded || !textures.exists(sheet.textureKey)) return;
  const texture = textures.get(sheet.textureKey);
  if (tileset.image !== texture) tileset.setImage(texture);
}

/** On a hex map the two turning bits mean 60 and 120 degrees, which Phaser 3 does not know. */
function turnHexes({ layer }: TilemapLayer, saved: TiledTileLayer, { origin }: Layout): void {
  for (const { x, y, width, data } of saved.chunks ?? [{ ...saved, x: 0, y: 0 }]) {
    (data as number[]).forEach((gid, index) => {
      if (gid <= TILE_BITS) return;
      const tile = layer.data[y - origin.row + Math.floor(index / width)][x - origin.col + (index % width)];
      if (tile?.index !== (gid & TILE_BITS)) return;
      tile.rotation = (((gid & TURN_60 ? 1 : 0) + (gid & TURN_120 ? 2 : 0)) * Math.PI) / 3;
      tile.setFlip(Boolean(gid & FLIP_X), Boolean(gid & FLIP_Y));
    });
  }
}
