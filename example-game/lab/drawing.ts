import type { Cell, Search } from "phaser-pathfinder/core";
import type { Tool } from "./editing.js";
import type { TerrainName, World } from "./world.js";

/** An SVG path on a cell that spans -10 to 10. */
interface Shape {
  readonly path: Path2D;
  readonly fill?: string;
  readonly stroke?: string;
  readonly width?: number;
}

const shape = (path: string, style: Omit<Shape, "path">): Shape => ({ path: new Path2D(path), ...style });
const square = (fill: string): Shape => shape("M-10-10H10V10H-10Z", { fill, stroke: "#0000000f", width: 1 });

const INK = "#141b24";
const GOLD = "#ffd166";

// Every colour comes with a shape of its own.
const ICONS: Record<Tool | "start", Shape[]> = {
  plains: [square("#a1d06a")],
  mountain: [
    square("#b79f7c"),
    shape("M-8 7L0-7L8 7Z", { fill: "#86704f" }),
    shape("M0-7L8 7H2Z", { fill: "#6b583e" }),
  ],
  river: [square("#5aa6dd"), shape("M-7-4q3.5-4 7 0t7 0M-7 4q3.5-4 7 0t7 0", { stroke: "#b5e0fa", width: 1.5 })],
  glacier: [square("#f1f8fc"), shape("M0-7V7M-6-3.5L6 3.5M-6 3.5L6-3.5", { stroke: "#8dbcd6", width: 1.5 })],
  start: [shape("M-8 0a8 8 0 1 0 16 0a8 8 0 1 0-16 0M-2 0a2 2 0 1 0 4 0a2 2 0 1 0-4 0", { fill: "#fff", stroke: INK })],
  goal: [shape("M0-11L3-4L11-3L5 2L7 10L0 6L-7 10L-5 2L-11-3L-3-4Z", { fill: "#ff6b5b", stroke: INK })],
  move: [square(INK), shape("M-7 0H7M0-7V7M-2-5L0-7L2-5M-2 5L0 7L2 5M-5-2L-7 0L-5 2M5-2L7 0L5 2", { stroke: "#fff" })],
};
const SEARCHED = square("#14306b5c");
const FRONTIER = shape("M-8-8H8V8H-8Z", { fill: "#ffffff40", stroke: "#33307a", width: 1.5 });
const TO_PARENT = shape("M-4 0H4M1-3L4 0L1 3", { stroke: "#ffffff", width: 1.3 });
const FRONTIER_TO_PARENT = { ...TO_PARENT, stroke: "#33307a" };

/** Draws the world, and over it all that the search knows so far. */
export function drawSearch(canvas: HTMLCanvasElement, world: World, search: Search): void {
  const { width, height } = world.grid;
  const pen = new Pen(canvas, width, height, Math.ceil((canvas.clientWidth * devicePixelRatio) / width));
  for (let row = 0; row < height; row++) {
    for (let col = 0; col < width; col++) {
      pen.stamp({ col, row }, ICONS[world.grid.terrainAt({ col, row }) as TerrainName]);
    }
  }
  for (const [cells, shade, arrow] of [
    [search.closed(), SEARCHED, TO_PARENT],
    [search.open(), FRONTIER, FRONTIER_TO_PARENT],
  ] as const) {
    for (const cell of cells) {
      pen.stamp(cell, [shade]);
      if (cell.parent) pen.stamp(cell, [arrow], Math.atan2(cell.parent.row - cell.row, cell.parent.col - cell.col));
    }
  }
  if (search.route?.status === "found") {
    const line = `M${search.route.corners.map(({ col, row }) => `${col * 20} ${row * 20}`).join("L")}`;
    pen.stamp({ col: 0, row: 0 }, [shape(line, { stroke: INK, width: 8 }), shape(line, { stroke: GOLD, width: 4.5 })]);
  }
  pen.stamp(world.start, ICONS.start);
  for (const goal of world.goals) pen.stamp(goal, ICONS.goal);
}

export function iconOf(tool: Tool): HTMLCanvasElement {
  const canvas = document.createElement("canvas");
  new Pen(canvas, 1, 1, 60).stamp({ col: 0, row: 0 }, ICONS[tool]);
  return canvas;
}

/** Clears a canvas to a number of cells, each `cellSize` pixels wide, and draws shapes on them. */
class Pen {
  private readonly context: CanvasRenderingContext2D;
  private readonly cellSize: number;

  constructor(canvas: HTMLCanvasElement, cols: number, rows: number, cellSize: number) {
    canvas.width = cols * cellSize;
    canvas.height = rows * cellSize;
    this.cellSize = cellSize;
    this.context = canvas.getContext("2d")!;
    this.context.lineJoin = this.context.lineCap = "round";
  }

  stamp({ col, row }: Cell, shapes: readonly Shape[], angle = 0): void {
    const { context, cellSize } = this;
    context.setTransform(cellSize / 20, 0, 0, cellSize / 20, (col + 0.5) * cellSize, (row + 0.5) * cellSize);
    context.rotate(angle);
    for (const { path, fill, stroke, width = 1.8 } of shapes) {
      Object.assign(context, { fillStyle: fill, strokeStyle: stroke, lineWidth: width });
      if (fill) context.fill(path);
      if (stroke) context.stroke(path);
    }
  }
}
