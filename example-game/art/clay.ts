import { blankCanvas, type Pen } from "./canvas.js";

/** In pixels: forward, to the side, and up from the ground. */
export type Spot = readonly [forward: number, side: number, up: number];

const OVERSAMPLE = 2;
const [SIN_TILT, COS_TILT] = [0.6, 0.8];

/** Models a figure from balls of clay and shows it from any heading, so that one description gives every facing. */
export class Clay {
  private readonly side: number;
  private readonly heading: number;
  private readonly depths: Float32Array;
  private readonly colors: ImageData;
  private readonly shadow: Pen;

  /** The figure stands at the middle of a square picture. `heading` is in radians, clockwise from the right. */
  constructor(size: number, heading: number) {
    this.side = size * OVERSAMPLE;
    this.heading = heading;
    this.depths = new Float32Array(this.side ** 2).fill(-Infinity);
    this.colors = new ImageData(this.side, this.side);
    this.shadow = blankCanvas(this.side, this.side);
  }

  ball(color: number, radius: number, spot: Spot): void {
    const [sin, cos] = [Math.sin(this.heading), Math.cos(this.heading)];
    const [forward, side, up] = spot.map((length) => length * OVERSAMPLE);
    const south = forward * sin + side * cos;
    const x = this.side / 2 + forward * cos - side * sin;
    const groundY = this.side * 0.58 + south * SIN_TILT;
    const y = groundY - up * COS_TILT;
    const r = radius * OVERSAMPLE;
    this.shadow.fillRect(x + up * 0.15 - r, groundY - r * SIN_TILT, 2 * r, 2 * r * SIN_TILT);
    for (let row = Math.ceil(y - r); row <= y + r; row++) {
      for (let col = Math.ceil(x - r); col <= x + r; col++) {
        const bulge = Math.sqrt(r * r - (col - x) ** 2 - (row - y) ** 2);
        const depth = south * COS_TILT + up * SIN_TILT + bulge;
        const pixel = row * this.side + col;
        if (!(depth > this.depths[pixel])) continue;
        const light = 0.8 + (0.2 * bulge - 0.12 * (col - x) - 0.22 * (row - y)) / r;
        this.depths[pixel] = depth;
        this.colors.data.set(
          [(color >> 16) * light, ((color >> 8) & 255) * light, (color & 255) * light, 255],
          pixel * 4,
        );
      }
    }
  }

  /** A roll of clay through the spots. */
  roll(color: number, radius: number, ...spots: Spot[]): void {
    for (let i = 1; i < spots.length; i++) {
      for (const spot of spotsBetween(spots[i - 1], spots[i])) this.ball(color, radius, spot);
    }
  }

  /** A flat sheet with four corners, given in order round it. */
  sheet(color: number, a: Spot, b: Spot, c: Spot, d: Spot): void {
    const edge = spotsBetween(a, b);
    edge.forEach((spot, i) => this.roll(color, 1, spot, mix(d, c, i / (edge.length - 1))));
  }

  /** Draws the figure with an outline and a shadow, its picture's top left at the origin. */
  drawOn(pen: Pen): void {
    const figure = blankCanvas(this.side, this.side);
    figure.putImageData(this.colors, 0, 0);
    const size = this.side / OVERSAMPLE;
    pen.save();
    pen.filter = "blur(1px) opacity(0.25)";
    pen.drawImage(this.shadow.canvas, 0, 0, size, size);
    pen.filter = ["1.5px 0", "-1.5px 0", "0 1.5px", "0 -1.5px"].map((to) => `drop-shadow(${to} 0 #2e2530)`).join(" ");
    pen.drawImage(figure.canvas, 0, 0, size, size);
    pen.restore();
  }
}

function mix(a: Spot, b: Spot, share: number): Spot {
  return [a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share, a[2] + (b[2] - a[2]) * share];
}

function spotsBetween(a: Spot, b: Spot): Spot[] {
  const steps = 1 + Math.ceil(Math.hypot(b[0] - a[0], b[1] - a[1], b[2] - a[2]) * 2.5);
  return Array.from({ length: steps + 1 }, (_, step) => mix(a, b, step / steps));
}
