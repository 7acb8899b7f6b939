import type { Point } from "../../grid/cell.js";
import { boundsOf, type CellGeometry } from "../../grid/geometry.js";
import type { TiledObject } from "../json/format.js";
import { FLIP_X, FLIP_Y } from "../json/gids.js";
import type { TileFacts } from "../rules/tilesets.js";

/** An object's outline. One that is not closed is a line, or a single point. */
export interface Shape {
  readonly points: readonly Point[];
  readonly closed: boolean;
}

/** The outline of an object that lies on the ground, as Tiled draws it, in pixels from its layer's corner. */
export function shapeOf(object: TiledObject, geometry: CellGeometry): Shape {
  const pivot = geometry.objectToPixels(object.x, object.y);
  const arms = (object.polygon ?? object.polyline ?? boxOutline(object)).map(({ x, y }) => {
    const pixel = geometry.objectToPixels(object.x + x, object.y + y);
    return { x: pixel.x - pivot.x, y: pixel.y - pivot.y };
  });
  return { points: turnAbout(pivot, arms, object), closed: !object.polyline && hasArea(arms) };
}

/** Where a part of a tile object's art is drawn, or all of it. A tile object stands upright on the screen. */
export function onTileObject(object: TiledObject, geometry: CellGeometry, facts: TileFacts, part?: Shape): Shape {
  const { objectalignment = "unspecified", tileoffset = { x: 0, y: 0 } } = facts.tileset!;
  const art = artSizeOf(facts);
  const [scaleX, scaleY] = [(object.width || art.width) / art.width, (object.height || art.height) / art.height];
  const alignment = objectalignment.replace("unspecified", geometry.isometric ? "bottom" : "bottomleft");
  const share = (start: string, end: string): number =>
    alignment.includes(start) ? 0 : alignment.includes(end) ? 1 : 0.5;
  const left = tileoffset.x - share("left", "right") * art.width;
  const top = tileoffset.y - share("top", "bottom") * art.height;
  const { points, closed } = part ?? { points: boxOutline(art), closed: true };
  const arms = points.map(({ x, y }) => ({
    x: (left + (object.gid! & FLIP_X ? art.width - x : x)) * scaleX,
    y: (top + (object.gid! & FLIP_Y ? art.height - y : y)) * scaleY,
  }));
  return { points: turnAbout(geometry.objectToPixels(object.x, object.y), arms, object), closed };
}

/** In a collection of images each tile has a size of its own, and the tileset's is that of the largest. */
export function artSizeOf({ tile, tileset }: TileFacts): { width: number; height: number } {
  const own = tileset!.image ? undefined : tile;
  return {
    width: own?.width || own?.imagewidth || tileset!.tilewidth,
    height: own?.height || own?.imageheight || tileset!.tileheight,
  };
}

/** Whether an object is an area or a line, and not a point or a text. */
export function hasExtent({ gid, text, width, height, polygon, polyline }: TiledObject): boolean {
  const corners = polygon ?? polyline;
  return corners ? corners.length > 1 : !text && Boolean(gid || width || height);
}

/** Clockwise on the screen, about (0, 0). */
export function rotate({ x, y }: Point, degrees: number): Point {
  const angle = (degrees * Math.PI) / 180;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return { x: x * cos - y * sin, y: x * sin + y * cos };
}

function turnAbout(pivot: Point, arms: readonly Point[], { rotation = 0 }: TiledObject): Point[] {
  return arms.map((arm) => rotate(arm, rotation)).map(({ x, y }) => ({ x: pivot.x + x, y: pivot.y + y }));
}

/** The middle of the box around the points. */
export function middleOf(points: readonly Point[]): Point {
  const { left, right, top, bottom } = boundsOf(points);
  return { x: (left + right) / 2, y: (top + bottom) / 2 };
}

/** A rectangle, an ellipse and a capsule are each a box, with corners rounded more or less. */
function boxOutline({ width = 0, height = 0, ellipse, capsule }: Partial<TiledObject>): Point[] {
  if (width === 0 && height === 0) return [{ x: 0, y: 0 }];
  const radius = capsule ? Math.min(width, height) / 2 : 0;
  const [radiusX, radiusY] = ellipse ? [width / 2, height / 2] : [radius, radius];
  // Enough to a quarter that they stray from the curve by under a twentieth of a pixel, up to a radius of 1,600.
  const chords = Math.min(100, Math.ceil(2.5 * Math.sqrt(Math.max(radiusX, radiusY, 0))));
  return [0, 1, 2, 3].flatMap((quarter) =>
    Array.from({ length: chords + 1 }, (_, step) => {
      const angle = ((quarter + step / (chords || 1)) * Math.PI) / 2;
      return {
        x: (quarter % 3 === 0 ? width - radiusX : radiusX) + radiusX * Math.cos(angle),
        y: (quarter < 2 ? height - radiusY : radiusY) + radiusY * Math.sin(angle),
      };
    }),
  );
}

function hasArea(points: readonly Point[]): boolean {
  const [first] = points;
  return points.some((point, index) => index > 0 && Math.abs(turnOf(first, points[index - 1], point)) > 1e-6);
}

/** Positive when `c` lies to one side of the line from `a` through `b`, negative on the other, 0 on it. */
export function turnOf(a: Point, b: Point, c: Point): number {
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}
