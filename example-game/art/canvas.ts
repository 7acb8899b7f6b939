export type Pen = CanvasRenderingContext2D;

/** A tile's side, in pixels. */
export const TILE = 64;

/** Tiles are painted this far past their edges, so that no seam shows between them at any zoom. */
export const BLEED = 2;

export function blankCanvas(width: number, height: number): Pen {
  return Object.assign(document.createElement("canvas"), { width, height }).getContext("2d")!;
}

/** `path` is SVG path data. */
export function fill(pen: Pen, color: string, path: string): void {
  pen.fillStyle = color;
  pen.fill(new Path2D(path));
}

export function stroke(pen: Pen, color: string, width: number, path: string): void {
  Object.assign(pen, { strokeStyle: color, lineWidth: width, lineCap: "round", lineJoin: "round" });
  pen.stroke(new Path2D(path));
}

export function oval(pen: Pen, color: string, x: number, y: number, radiusX: number, radiusY = radiusX): void {
  pen.fillStyle = color;
  pen.beginPath();
  pen.ellipse(x, y, radiusX, radiusY, 0, 0, 2 * Math.PI);
  pen.fill();
}

/** Runs `paint` with its origin at (x, y). */
export function at(pen: Pen, x: number, y: number, scale: number, paint: (pen: Pen) => void): void {
  pen.save();
  pen.transform(scale, 0, 0, scale, x, y);
  paint(pen);
  pen.restore();
}

/** Numbers from `low` to `high`, the same for the same seed, so that a redraw changes nothing. */
export function seededRandom(seed: number): (low: number, high: number) => number {
  let state = seed * 7919 + 1;
  return (low, high) => {
    state = (Math.imul(state ^ (state >>> 15), 0x2c1b3c6d) + 0x9e3779b9) >>> 0;
    return low + (state / 2 ** 32) * (high - low);
  };
}
