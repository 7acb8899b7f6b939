import type { TiledLayer, TiledMap, TiledTileset } from "../format.js";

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
    if (tileset.imagewidth) fill(tileset, tileCountsOf(tileset));
    for (const { objectgroup } of tileset.tiles ?? []) if (objectgroup) fillLayer(objectgroup);
  }
}

/** How many tiles fit in a tileset's image. Like Tiled, it asks for a margin only above and to the left. */
export function tileCountsOf(tileset: TiledTileset): { columns: number; tilecount: number } {
  const { imagewidth = 0, imageheight = 0, tilewidth, tileheight, margin = 0, spacing = 0 } = tileset;
  const columns = Math.floor((imagewidth - margin + spacing) / (tilewidth + spacing));
  return { columns, tilecount: columns * Math.floor((imageheight - margin + spacing) / (tileheight + spacing)) };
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
