import type { TiledLayer, TiledMap } from "../json/format.js";
import { tilesInImage } from "../json/tile-counts.js";

/** Fills in what Tiled always writes in JSON but leaves out of XML, or did not write in its early versions. */
export function fillDefaults(map: TiledMap): void {
  fill(map, { infinite: false, renderorder: "right-down" });
  if (map.orientation === "staggered" || map.orientation === "hexagonal") {
    fill(map, { staggeraxis: "y", staggerindex: "odd" });
  }
  if (map.orientation === "hexagonal") fill(map, { hexsidelength: 0 });

  const layers = allLayers(map);
  let lastId = layers.reduce((highest, { id = 0 }) => Math.max(highest, id), 0);
  for (const layer of layers) {
    layer.id ||= ++lastId;
    fillLayer(layer);
  }
  for (const tileset of map.tilesets) {
    fill(tileset, { name: "", margin: 0, spacing: 0 });
    if (tileset.imagewidth) fill(tileset, tilesInImage(tileset));
    for (const { objectgroup } of tileset.tiles ?? []) if (objectgroup) fillLayer(objectgroup);
  }
}

function allLayers(parent: { layers: TiledLayer[] }): TiledLayer[] {
  return parent.layers.flatMap((layer) => (layer.type === "group" ? [layer, ...allLayers(layer)] : layer));
}

function fillLayer(layer: TiledLayer): void {
  fill(layer, { name: "", x: 0, y: 0, opacity: 1, visible: true });
  if (layer.type !== "objectgroup") return;
  fill(layer, { draworder: "topdown" });
  for (const object of layer.objects) {
    fill(object, { name: "", x: 0, y: 0, width: 0, height: 0, rotation: 0, visible: true });
    if (object.class === undefined) fill(object, { type: "" });
  }
}

function fill(part: object, defaults: object): void {
  for (const [name, value] of Object.entries(defaults)) (part as Record<string, unknown>)[name] ??= value;
}
