import { type Cell, type PathOptions, Pathfinder } from "phaser-pathfinder/core";
import { Board } from "./board.js";
import { iconOf } from "./drawing.js";
import { makeEditable, type Tool } from "./editing.js";
import { type Preset, PRESETS } from "./presets.js";
import { TERRAIN_NAMES, TERRAINS, World } from "./world.js";

const control = (id: string): HTMLInputElement => document.querySelector(`#${id}`)!;
const heuristic = (): PathOptions["heuristic"] => control("heuristic").value as PathOptions["heuristic"];

const cosineBoard = new Board("A* + cosine", "");
const searches = new Map<Board, () => PathOptions>([
  [new Board("Breadth-first", "takes the oldest cell"), () => ({ algorithm: "breadth-first" })],
  [new Board("Dijkstra", "takes the least G, the cost so far"), () => ({ algorithm: "dijkstra" })],
  [new Board("Greedy", "takes the least H, the estimate"), () => ({ algorithm: "greedy", heuristic: heuristic() })],
  [new Board("A*", "takes the least G + H"), () => ({ heuristic: heuristic() })],
  [cosineBoard, () => ({ heuristic: heuristic(), cosineWeight: control("weight").valueAsNumber })],
]);
const boards = [...searches.keys()];

let world = new World(PRESETS[0].picture);
let tool: Tool = "move";
let cursor: { board: Board; cell: Cell } | undefined;
/** How many cells each search has been allowed. An edit replays that many; Infinity keeps the searches finished. */
let steps = Infinity;
/** 0 while paused. */
let playTimer = 0;
let pendingFrame = 0;

function loadPreset({ picture, point, diagonal }: Preset): void {
  world = new World(picture);
  control("point").textContent = point;
  control("diagonal").value = diagonal;
  control("heuristic").value = "euclidean";
  control("weight").value = control("weight").defaultValue;
  replay(Infinity);
}

/** Starts every search afresh, and runs it for so many cells. */
function replay(cells: number): void {
  const finder = new Pathfinder(world.grid, { diagonal: control("diagonal").value as Preset["diagonal"] });
  for (const [board, options] of searches) board.begin(finder, world, options());
  cosineBoard.setRule(`G + H + ${control("weight").value} (1 − cos ω)`);
  steps = 0;
  advance(cells);
}

function advance(cells: number): void {
  if (cells > 0) for (const { search } of boards) search.step(cells);
  steps = boards.every(({ search }) => search.done) ? Infinity : steps + cells;
  if (steps === Infinity) setPlaying(false);
  drawSoon();
}

function drawSoon(): void {
  pendingFrame ||= requestAnimationFrame(draw);
}

function draw(): void {
  pendingFrame = 0;
  for (const board of boards) board.show(world);
  showCursor();
}

function showCursor(): void {
  for (const board of boards) board.showCursor(cursor?.cell, world.grid);
  control("readout").textContent = cursor ? cursor.board.describe(cursor.cell, world) : "";
}

function setPlaying(play: boolean): void {
  control("play").textContent = play ? "Pause" : "Play";
  clearInterval(playTimer);
  playTimer = play ? window.setInterval(() => advance(1), 1000 / 2 ** control("pace").valueAsNumber) : 0;
}

function addToolButton(name: Tool, label: string): void {
  const button = document.createElement("button");
  button.append(iconOf(name), label);
  button.ariaPressed = `${name === tool}`;
  button.onclick = () => {
    tool = name;
    for (const other of control("tools").children) other.ariaPressed = `${other === button}`;
  };
  control("tools").append(button);
}

addToolButton("move", "Move");
for (const name of TERRAIN_NAMES) {
  const { cost } = TERRAINS[name];
  addToolButton(name, `${name[0].toUpperCase()}${name.slice(1)} ${cost === Infinity ? "∞" : cost}`);
}
addToolButton("goal", "Goal ±");

for (const board of boards) {
  control("boards").append(board.element);
  new ResizeObserver(drawSoon).observe(board.element);
  makeEditable(board.canvas, {
    world: () => world,
    tool: () => tool,
    onEdit: () => replay(steps),
    onCursor(cell) {
      cursor = cell && { board, cell };
      showCursor();
    },
  });
}
// A phone shows the maps two abreast, too small for a finger: start with one at full width.
boards[0].enlarge(matchMedia("(width < 700px)").matches);

control("preset").append(...PRESETS.map(({ title }, index) => new Option(title, `${index}`)));
control("preset").onchange = () => loadPreset(PRESETS[Number(control("preset").value)]);
for (const id of ["diagonal", "heuristic", "weight"]) control(id).oninput = () => replay(steps);
control("pace").oninput = () => setPlaying(playTimer !== 0);
control("rewind").onclick = () => replay(0);
control("finish").onclick = () => advance(Infinity);
control("play").onclick = () => {
  if (steps === Infinity) replay(0);
  setPlaying(playTimer === 0);
};
control("step").onclick = () => {
  setPlaying(false);
  if (steps === Infinity) replay(1);
  else advance(1);
};

loadPreset(PRESETS[0]);
