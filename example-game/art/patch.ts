import { BLEED, blankCanvas, type Pen, TILE } from "./canvas.js";

/** The eight neighbours in the order of a Tiled `wangid`: clockwise from the top. */
const AROUND = ["0,-1", "1,-1", "1,0", "1,1", "0,1", "-1,1", "-1,0", "-1,-1"];
const HALF = TILE / 2;

/** One tile's part of a patch of terrain: which of its neighbours are the same terrain, and so where its rim runs. */
export class Patch {
  /** 1 where the neighbour is the same terrain. */
  readonly wangid: number[];

  constructor(bits: number) {
    this.wangid = AROUND.map((_, i) => (bits >> i) & 1);
  }

  /** The 47 that differ: a corner counts only if both sides next to it do. */
  static all(): Patch[] {
    return Array.from({ length: 256 }, (_, bits) => new Patch(bits)).filter(({ wangid }) =>
      wangid.every((joined, i) => i % 2 === 0 || !joined || (wangid[i - 1] && wangid[(i + 1) % 8])),
    );
  }

  /** Each step is -1, 0 or 1. */
  joins(across: number, down: number): boolean {
    return this.wangid[AROUND.indexOf(`${across},${down}`)] !== 0;
  }

  /** How far a pixel is inside the rim, up to half a tile. */
  depthAt(x: number, y: number): number {
    const [across, down] = [x < HALF ? -1 : 1, y < HALF ? -1 : 1];
    const [u, v] = [HALF - Math.abs(x - HALF), HALF - Math.abs(y - HALF)];
    const [sideways, upright] = [this.joins(across, 0), this.joins(0, down)];
    if (sideways && upright) return this.joins(across, down) ? HALF : Math.min(HALF, Math.hypot(u, v));
    if (sideways || upright) return sideways ? v : u;
    return HALF - Math.hypot(HALF - u, HALF - v);
  }

  /** Fills all that lies `depth` inside the rim. The line wavers alike on every tile, so neighbours join. */
  fill(pen: Pen, color: string, depth: number, waver: number): void {
    const side = TILE + 2 * BLEED;
    const mask = new ImageData(side, side);
    for (let pixel = 0; pixel < side * side; pixel++) {
      const [x, y] = [(pixel % side) - BLEED + 0.5, Math.floor(pixel / side) - BLEED + 0.5];
      const [a, b] = [(2 * Math.PI * x) / TILE, (2 * Math.PI * y) / TILE];
      const wave = Math.sin(a + b + 1) * 0.6 + Math.sin(2 * a - b + depth / 6) * 0.4;
      mask.data[pixel * 4 + 3] = (this.depthAt(x, y) + wave * waver - depth) * 255;
    }
    const layer = blankCanvas(side, side);
    layer.putImageData(mask, 0, 0);
    Object.assign(layer, { globalCompositeOperation: "source-in", fillStyle: color });
    layer.fillRect(0, 0, side, side);
    pen.drawImage(layer.canvas, -BLEED, -BLEED);
  }
}
