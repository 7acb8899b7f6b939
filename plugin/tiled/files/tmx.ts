import { parseXml, type XmlElement } from "@rgrove/parse-xml";
import { NUMBER_FIELD } from "../json/structure.js";

/** A part of a Tiled file, with the names and types that Tiled's JSON gives it. Not yet checked. */
export type Fields = Record<string, unknown>;

/** Turns a .tmx, .tsx or .tx file into the JSON that Tiled would save for it. `type` is the root element's name. */
export function jsonOfXml(text: string): Fields {
  const root = parseXml(text).root!;
  switch (root.name) {
    case "map":
      return {
        ...fieldsOf(root),
        type: "map",
        tilesets: childrenOf(root, "tileset").map(tilesetOf),
        ...layersOf(root),
      };
    case "tileset":
      return { ...tilesetOf(root), type: "tileset" };
    case "template":
      return { type: "template", ...optional(root, "tileset", tilesetOf), ...optional(root, "object", objectOf) };
    default:
      return { type: root.name };
  }
}

const FLAG = /^(?:infinite|visible|locked|repeat[xy]|wrap|bold|italic|underline|strikeout|kerning)$/;

/** An element's attributes and custom properties. */
function fieldsOf(element: XmlElement): Fields {
  const fields: Fields = {};
  for (const [name, text] of Object.entries(element.attributes)) {
    if (FLAG.test(name)) fields[name] = text !== "0" && text !== "false";
    else if (NUMBER_FIELD.test(name)) fields[name] = numberOf(text, `the ${name} of a <${element.name}>`);
    else fields[name] = text;
  }
  return { ...fields, ...optional(element, "properties", propertiesOf) };
}

function propertiesOf(list: XmlElement): Fields[] {
  return childrenOf(list, "property").map((property) => ({
    type: "string",
    ...property.attributes,
    value: valueOf(property),
  }));
}

/** A value that does not fit its type stays text, for the tile rules to judge. */
function valueOf(property: XmlElement): unknown {
  const { type, value = property.text } = property.attributes;
  if (type === "class") {
    const members = childrenOf(property, "properties").flatMap(propertiesOf);
    return Object.fromEntries(members.map((member) => [member.name, member.value]));
  }
  if (type === "list")
    return childrenOf(property, "item").map((item) => ({ ...item.attributes, value: valueOf(item) }));
  if (type === "bool" && (value === "true" || value === "false")) return value === "true";
  const isNumber = ["int", "float", "object"].includes(type) && value.trim() !== "" && !Number.isNaN(Number(value));
  return isNumber ? Number(value) : value;
}

function layersOf(parent: XmlElement): { layers: Fields[] } {
  const layers = childrenOf(parent).flatMap<Fields>((element) => {
    if (element.name === "layer") return { ...fieldsOf(element), type: "tilelayer", ...tileDataOf(element) };
    if (element.name === "objectgroup") return objectLayerOf(element);
    if (element.name === "imagelayer") return { ...fieldsOf(element), type: "imagelayer", ...imageOf(element) };
    if (element.name === "group") return { ...fieldsOf(element), type: "group", ...layersOf(element) };
    return [];
  });
  return { layers };
}

function tileDataOf(layer: XmlElement): Fields {
  const [data] = childrenOf(layer, "data");
  if (!data) return {};
  const { encoding } = data.attributes;
  const contentOf = (element: XmlElement): unknown =>
    encoding ? element.text : childrenOf(element, "tile").map((tile) => fieldsOf(tile).gid ?? 0);
  const chunks = childrenOf(data, "chunk").map((chunk) => ({ ...fieldsOf(chunk), data: contentOf(chunk) }));
  return { ...data.attributes, ...(chunks.length > 0 ? { chunks } : { data: contentOf(data) }) };
}

function objectLayerOf(element: XmlElement): Fields {
  return { ...fieldsOf(element), type: "objectgroup", objects: childrenOf(element, "object").map(objectOf) };
}

function objectOf(element: XmlElement): Fields {
  return {
    ...fieldsOf(element),
    ...optional(element, "ellipse", () => true),
    ...optional(element, "capsule", () => true),
    ...optional(element, "point", () => true),
    ...optional(element, "polygon", pointsOf),
    ...optional(element, "polyline", pointsOf),
    ...optional(element, "text", (text) => ({ ...fieldsOf(text), text: text.text })),
  };
}

function pointsOf({ name, attributes: { points = "" } }: XmlElement): Fields[] {
  return (points.match(/\S+/g) ?? []).map((pair) => {
    const [x, y] = pair.split(",");
    return { x: numberOf(x, `a point of a <${name}>`), y: numberOf(y, `a point of a <${name}>`) };
  });
}

function tilesetOf(element: XmlElement): Fields {
  const [terrainTypes] = childrenOf(element, "terraintypes");
  return {
    ...fieldsOf(element),
    ...imageOf(element),
    ...optional(element, "tileoffset", fieldsOf),
    ...optional(element, "grid", fieldsOf),
    ...optional(element, "wangsets", (list) => childrenOf(list, "wangset").map(wangSetOf)),
    ...(terrainTypes && { terrains: childrenOf(terrainTypes, "terrain").map(fieldsOf) }),
    tiles: childrenOf(element, "tile").map(tileOf),
  };
}

function tileOf(element: XmlElement): Fields {
  const { terrain } = element.attributes;
  return {
    ...fieldsOf(element),
    ...imageOf(element),
    ...optional(element, "objectgroup", objectLayerOf),
    ...optional(element, "animation", (frames) => childrenOf(frames, "frame").map(fieldsOf)),
    ...(terrain && { terrain: terrain.split(",").map((corner) => (corner ? Number(corner) : -1)) }),
  };
}

function wangSetOf(element: XmlElement): Fields {
  const colors = childrenOf(element, "wangcolor").map(fieldsOf);
  const wangtiles = childrenOf(element, "wangtile").map((tile) => ({
    ...fieldsOf(tile),
    wangid: tile.attributes.wangid?.split(",").map(Number),
  }));
  return { ...fieldsOf(element), ...(colors.length > 0 && { colors }), wangtiles };
}

/** JSON has no image element: its fields go on the parent. */
function imageOf(parent: XmlElement): Fields {
  const [image] = childrenOf(parent, "image");
  if (!image) return {};
  const { source, format, trans } = image.attributes;
  const { width, height } = fieldsOf(image);
  return {
    image: source ?? `data:image/${format};base64,${image.text.replace(/\s/g, "")}`,
    ...(width !== undefined && { imagewidth: width, imageheight: height }),
    ...(trans && { transparentcolor: `#${trans.replace("#", "")}` }),
  };
}

/** One field named after the child element, if there is such a child. */
function optional(parent: XmlElement, name: string, read: (child: XmlElement) => unknown): Fields {
  const [child] = childrenOf(parent, name);
  return child ? { [name]: read(child) } : {};
}

function childrenOf(parent: XmlElement, name?: string): XmlElement[] {
  return parent.children.filter(
    (child): child is XmlElement => child.type === "element" && (!name || (child as XmlElement).name === name),
  );
}

function numberOf(text: string, what: string): number {
  const value = Number(text);
  if (!Number.isFinite(value)) throw new Error(`${what} is ${JSON.stringify(text)}, which is not a number`);
  return value;
}
