import { firstDirection, type Lattice, opposite } from "./lattice.js";

/** Whether the line may pass from a cell to its neighbour in a direction. */
type Crossing = (id: number, direction: number) => boolean;

/** From a cell's centre to a point in that cell, in the lattice's x and y. */
export interface Offset {
  readonly offsetX: number;
  readonly offsetY: number;
}

export const CENTRE: Offset = { offsetX: 0, offsetY: 0 };

/** A line that starts or ends off a centre counts as passing through a corner that it misses by this, in cells. */
const CORNER_MARGIN = 1e-6;
/** And as running along an edge that it keeps this near to. */
const EDGE_MARGIN = 1e-3;

/** Walks the cells that a straight line passes through, one at a time and without allocating. */
export class LineWalker {
  /** The cell that it has reached, and where that is from the first, in the lattice's x and y. */
  id = 0;
  x = 0;
  y = 0;
  /** The cell before, and the edge by which the line left it. */
  previous = 0;
  exit = 0;
  /** If it left through a corner, the other edge that ends there; else -1. */
  tied = -1;
  /** Whether it went on to the cell beyond both edges. On hexes it may instead go on through `exit`. */
  crossedBoth = false;
  private lattice!: Lattice;
  private end = 0;
  /** A hex's y is √3 times as long as its x. Between centres every product is then whole, so corners are met exactly. */
  private weightY = 1;
  private startX = 0;
  private startY = 0;
  private lineX = 0;
  private lineY = 0;
  private margin = 0;

  start(lattice: Lattice, from: number, to: number, fromOffset = CENTRE, toOffset = CENTRE): this {
    this.lattice = lattice;
    this.id = from;
    this.end = to;
    this.x = this.y = 0;
    this.weightY = lattice.shape.kind === "hex" ? 3 : 1;
    this.startX = fromOffset.offsetX;
    this.startY = fromOffset.offsetY;
    this.lineX = lattice.xOf(to) - lattice.xOf(from) + toOffset.offsetX - this.startX;
    this.lineY = lattice.yOf(to) - lattice.yOf(from) + toOffset.offsetY - this.startY;
    const isCentred = this.startX === 0 && this.startY === 0 && toOffset.offsetX === 0 && toOffset.offsetY === 0;
    this.margin = isCentred ? 0 : CORNER_MARGIN / lattice.lengthOf(this.lineX, this.lineY);
    return this;
  }

  /** Moves on to the next cell. Returns false once the line has ended. */
  advance(): boolean {
    if (this.id === this.end) return false;
    const { lattice, weightY, lineX, lineY, margin } = this;
    const { stepX, stepY } = lattice;
    const x = 2 * (this.x - this.startX);
    const y = 2 * (this.y - this.startY);
    // The line leaves by the edge that it reaches first. Coordinates are doubled, so its parameter runs from 0 to 2.
    let exit = -1;
    let tied = -1;
    let earliest = Infinity;
    let exitSpeed = 0;
    let lead = 0;
    for (let bits = lattice.edgeDirections; bits !== 0; bits &= bits - 1) {
      const direction = firstDirection(bits);
      const normalX = stepX[direction];
      const normalY = weightY * stepY[direction];
      const speed = lineX * normalX + lineY * normalY;
      if (speed <= margin) continue;
      const time = ((x + stepX[direction]) * normalX + (y + stepY[direction]) * normalY) / speed;
      if (time < earliest - margin) {
        exit = direction;
        tied = -1;
        earliest = time;
        exitSpeed = speed;
      } else if (time <= earliest + margin) {
        tied = direction;
        lead = exitSpeed - speed;
      }
    }
    if (earliest > 2 + margin) return false;

    const isSwapped = tied >= 0 && lead < 0;
    this.previous = this.id;
    this.exit = isSwapped ? tied : exit;
    this.tied = isSwapped ? exit : tied;
    this.crossedBoth = tied >= 0 && (weightY === 1 || Math.abs(lead) <= CORNER_MARGIN * exitSpeed);
    if (this.crossedBoth) this.move(this.tied);
    this.move(this.exit);
    return true;
  }

  /**
   * Whether the rest of the line passes a test at every edge. Where it runs through a corner, "both" needs the ways on
   * either side to pass, and "either" only one of them.
   */
  passes(corners: "both" | "either", crosses: Crossing): boolean {
    const { offsets } = this.lattice;
    const along = corners === "both" ? this.edgeUnderStart() : -1;
    if (along >= 0 && !(crosses(this.id, along) && crosses(this.id + offsets[along], opposite(along)))) return false;
    while (this.advance()) {
      const { previous: id, exit, tied } = this;
      if (!this.crossedBoth) {
        if (!crosses(id, exit) || (tied >= 0 && corners === "both" && !crosses(id, tied))) return false;
        continue;
      }
      const oneWay = crosses(id, exit) && crosses(id + offsets[exit], tied);
      const otherWay = crosses(id, tied) && crosses(id + offsets[tied], exit);
      if (corners === "both" ? !(oneWay && otherWay) : !(oneWay || otherWay)) return false;
    }
    return true;
  }

  /** The edge on which the line starts and along which it runs, so that it is in neither cell for sure; else -1. */
  private edgeUnderStart(): number {
    const { lattice, weightY, startX, startY, lineX, lineY } = this;
    for (let bits = this.margin > 0 ? lattice.edgeDirections : 0; bits !== 0; bits &= bits - 1) {
      const direction = firstDirection(bits);
      const [x, y] = [lattice.stepX[direction], lattice.stepY[direction]];
      const gap = (x - 2 * startX) * x + (y - 2 * startY) * weightY * y;
      if (Math.abs(gap) + Math.abs(lineX * x + lineY * weightY * y) < EDGE_MARGIN) return direction;
    }
    return -1;
  }

  private move(direction: number): void {
    this.id += this.lattice.offsets[direction];
    this.x += this.lattice.stepX[direction];
    this.y += this.lattice.stepY[direction];
  }
}

/** The cells that the line between two centres enters, in order. Each touches the one before. */
export function idsOnLine(lattice: Lattice, from: number, to: number): number[] {
  const { offsets } = lattice;
  const ids: number[] = [];
  for (const line = new LineWalker().start(lattice, from, to); line.advance(); ids.push(line.id)) {
    if (!line.crossedBoth || lattice.shape.kind !== "hex") continue;
    // Here the line runs along an edge, and one of the two hexes beside it has to stand for it.
    const beside = line.previous + offsets[line.tied];
    ids.push(lattice.has(beside) ? beside : line.previous + offsets[line.exit]);
  }
  return ids;
}
