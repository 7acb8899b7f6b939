import type { Cell, PathOptions, Pathfinder, Search } from "phaser-pathfinder/core";
import { drawSearch } from "./drawing.js";
import { sameCell, type World } from "./world.js";

/** One search, stepped: its picture and its numbers. */
export class Board {
  readonly element: HTMLElement;
  readonly canvas: HTMLCanvasElement;
  search!: Search;
  private cheapestCost = Infinity;

  constructor(title: string, rule: string) {
    const template = document.querySelector<HTMLTemplateElement>("#board")!;
    this.element = template.content.firstElementChild!.cloneNode(true) as HTMLElement;
    this.canvas = this.element.querySelector("canvas")!;
    this.element.ariaLabel = title;
    this.canvas.ariaLabel = `The map under ${title}`;
    this.write("h2", title);
    this.write(".rule", rule);
    const enlarge = this.element.querySelector("button")!;
    enlarge.onclick = () => this.enlarge(enlarge.ariaPressed !== "true");
  }

  enlarge(large: boolean): void {
    Object.assign(this.element.querySelector("button")!, { ariaPressed: `${large}`, textContent: large ? "−" : "+" });
  }

  begin(finder: Pathfinder, { start, goals }: World, options: PathOptions): void {
    this.search?.release();
    this.search = finder.search(start, goals, options);
    this.cheapestCost = finder.findPath(start, goals).cost;
  }

  show(world: World, cursor: Cell | undefined): void {
    const { route, expanded, visits } = this.search;
    drawSearch(this.canvas, world, this.search, cursor);
    this.write(".expanded", `${expanded}`);
    this.write(".visits", `${visits}`);

    const found = route?.status === "found";
    const excess = found ? route.cost / this.cheapestCost - 1 : 0;
    const dearer = excess > 1e-9;
    this.write(".cost", found ? route.cost.toFixed(1) : route ? "no route" : "…");
    this.write(".verdict", dearer ? `+${(excess * 100).toFixed(excess < 0.1 ? 1 : 0)}%` : found ? "best" : "");
    this.element.querySelector(".verdict")!.classList.toggle("dearer", dearer);
  }

  /** What the search knows about a cell, in words. */
  describe(cell: Cell): string {
    const open = this.search.open().find((other) => sameCell(other, cell));
    const known = open ?? this.search.closed().find((other) => sameCell(other, cell));
    if (!known) return "not reached";
    return `${open ? "on the frontier" : "searched"}, G ${known.g.toFixed(1)}, H ${known.h.toFixed(1)}`;
  }

  private write(selector: string, text: string): void {
    this.element.querySelector(selector)!.textContent = text;
  }
}
