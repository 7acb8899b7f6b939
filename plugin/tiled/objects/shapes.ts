import type { TiledObject, TiledPoint as Point, TiledTileset } from "../format.js";
import type { CellGeometry } from "../geometry.js";

/** An object's outline. One that is not closed is a line, or a single point. */
export interface Shape {
  readonly points: readonly Point[];
  readonly closed: boolean;
}

/** The outline as Tiled draws it, in pixels from its layer's corner. `tileset` is that of a tile object. */
export function shapeOf(
  object: TiledObject,
  geometry: CellGeometry,
  isometric: boolean,
  tileset?: TiledTileset,
): Shape {
  const pivot = geometry.objectToPixels(object.x, object.y);
  // A tile object stands upright on the screen; every other object lies on the ground.
  const arms = tileset
    ? tileCorners(object, tileset, isometric)
    : (object.polygon ?? object.polyline ?? boxOutline(object)).map(({ x, y }) => {
        const pixel = geometry.objectToPixels(object.x + x, object.y + y);
        return { x: pixel.x - pivot.x, y: pixel.y - pivot.y };
      });
  const angle = ((object.rotation ?? 0) * Math.PI) / 180;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const points = arms.map(({ x, y }) => ({ x: pivot.x + x * cos - y * sin, y: pivot.y + x * sin + y * cos }));
  return { points, closed: !object.polyline && hasArea(arms) };
}

/** The middle of the box around the points. */
export function middleOf(points: readonly Point[]): Point {
  const { left, right, top, bottom } = boundsOf(points);
  return { x: (left + right) / 2, y: (top + bottom) / 2 };
}

export function boundsOf(points: readonly Point[]): Record<"left" | "right" | "top" | "bottom", number> {
  let [left, right, top, bottom] = [Infinity, -Infinity, Infinity, -Infinity];
  for (const { x, y } of points) {
    left = Math.min(left, x);
    right = Math.max(right, x);
    top = Math.min(top, y);
    bottom = Math.max(bottom, y);
  }
  return { left, right, top, bottom };
}

/** A rectangle, an ellipse and a capsule are each a box, with corners rounded more or less. */
function boxOutline({ width = 0, height = 0, ellipse, capsule }: TiledObject): Point[] {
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

function tileCorners(object: TiledObject, tileset: TiledTileset, isometric: boolean): Point[] {
  const { tilewidth, tileheight, objectalignment = "unspecified", tileoffset = { x: 0, y: 0 } } = tileset;
  const [width, height] = [object.width || tilewidth, object.height || tileheight];
  const alignment = objectalignment.replace("unspecified", isometric ? "bottom" : "bottomleft");
  const share = (start: string, end: string): number =>
    alignment.includes(start) ? 0 : alignment.includes(end) ? 1 : 0.5;
  const left = (tileoffset.x / tilewidth - share("left", "right")) * width;
  const top = (tileoffset.y / tileheight - share("top", "bottom")) * height;
  return boxOutline({ ...object, width, height }).map(({ x, y }) => ({ x: left + x, y: top + y }));
}

function hasArea(points: readonly Point[]): boolean {
  const [first] = points;
  return points.some((point, index) => index > 0 && Math.abs(turnOf(first, points[index - 1], point)) > 1e-6);
}

/** Positive when `c` lies to one side of the line from `a` through `b`, negative on the other, 0 on it. */
export function turnOf(a: Point, b: Point, c: Point): number {
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}
