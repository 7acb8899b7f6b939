import type * as Phaser from "phaser";
import type { Edge } from "../grid/barriers.js";
import { asList, type Cell } from "../grid/cell.js";
import type { Grid } from "../grid/grid.js";
import type { Side } from "../grid/lattice.js";
import type { Link, LinkOptions } from "../grid/links.js";
import { checkChoice, checkOptionNames } from "../grid/misuse.js";
import type { Pathfinder } from "../queries/pathfinder.js";
import { UNIT_RULES, type UnitRules } from "../grid/unit-rules.js";
import { MAP_OPTIONS, type MapOptions } from "../tiled/map-options.js";
import { Agent } from "./agent/agent.js";
import type { AgentOptions } from "./agent/agent-options.js";
import type { Outcome } from "./agent/order.js";
import { pointsAhead } from "./agent/way-ahead.js";
import { Board } from "./board.js";
import type { FrameBudget } from "./budget/frame-budget.js";
import type { Movable, Point } from "./figure.js";
import { moveGroup, spotsFor } from "./group.js";
import { NavField } from "./nav-field.js";
import { NavRange } from "./nav-range.js";
import { type DebugOptions, DebugOverlay } from "./overlay/debug-overlay.js";
import { Path } from "./path.js";
import { cellOf, cellsCovered, cellsOf, type Place, type Places, walkerOf } from "./places.js";
import { EVERYWHERE, type FindPathOptions, kindOf, Query, type RangeOptions } from "./query.js";
import { request, type RequestPathOptions } from "./request.js";
import type { UnitKind } from "./unit-kind.js";
import { checkNotFree } from "./unit-kinds.js";

/** What tiles mean, and the diagonal rules of every unit that has none of its own. */
export interface NavMapOptions extends MapOptions, Pick<UnitRules, "diagonal" | "diagonalCost"> {
  /** When the speed-ups are built. Lockstep games want "now" or "never". Default "background". */
  readonly prepare?: "background" | "now" | "never";
}

/** A tilemap that can be asked the way. Made by `this.pathfinding.add(map)`. */
export class NavMap {
  /** The tilemap that it reads. */
  readonly map: Phaser.Tilemaps.Tilemap;
  /** @internal */
  readonly board: Board;
  private overlay: DebugOverlay | undefined;

  /** @internal */
  constructor(map: Phaser.Tilemaps.Tilemap, budget: FrameBudget, options: NavMapOptions) {
    checkOptionNames(options, [...MAP_OPTIONS, "diagonal", "diagonalCost", "prepare"]);
    checkChoice("prepare", options.prepare ?? "background", ["background", "now", "never"]);
    this.map = map;
    this.board = new Board(map, budget, options);
  }

  /** The core's grid, with every tile edit so far. */
  get grid(): Grid {
    return this.board.refresh().grid;
  }

  /** The core's Pathfinder that units with these rules share, for a search that you step yourself. */
  finder(rules: UnitRules = {}): Pathfinder {
    return this.kindOf(rules).finder;
  }

  /** The cell at a place, off the map too. With a `size`, the first cell of a unit whose middle is there. */
  cellAt(place: Place, rules: UnitRules = {}): Cell {
    return { ...cellOf(this.board, "The place", place, this.kindOf(rules, place)) };
  }

  /** The world point at the centre of a place's cell. With a `size`, the middle of a unit there. */
  centerOf(place: Place, rules: UnitRules = {}): Point {
    const kind = this.kindOf(rules, place);
    return kind.pointOf(cellOf(this.board, "The place", place, kind));
  }

  /** The corners of a place's cell, as world points in order around it. */
  outlineOf(place: Place): Point[] {
    return this.board.projection.outlineOf(this.cellAt(place));
  }

  /** The cost of entering a place; `Infinity` if it is blocked or off the map. */
  costAt(place: Place, rules: UnitRules = {}): number {
    const kind = this.kindOf(rules, place);
    const cell = cellOf(this.board, "The place", place, kind);
    return kind === this.board.kinds.plain ? this.board.grid.costAt(cell) : kind.finder.costAt(cell);
  }

  /** Fixes a cell's cost for every unit, whatever its tiles, until `clearCost`. `Infinity` blocks. */
  setCost(place: Place, cost: number): void {
    this.grid.setCost(this.cellAt(place), checkNotFree("cost", cost));
  }

  /** Gives a cell the cost of its tiles again. */
  clearCost(place: Place): void {
    this.grid.clearCost(this.cellAt(place));
  }

  /** Puts a thin wall or a one-way ledge on one side of a cell, or opens one, until `clearEdge`. */
  setEdge(place: Place, side: Side, edge: Edge): void {
    this.grid.setEdge(this.cellAt(place), side, edge);
  }

  /** Gives a cell's side back to its tiles. */
  clearEdge(place: Place, side: Side): void {
    this.grid.clearEdge(this.cellAt(place), side);
  }

  /** Joins two places that need not touch: stairs, a portal, a ferry. */
  addLink(from: Place, to: Place, options?: LinkOptions): Link {
    return this.grid.addLink(this.cellAt(from), this.cellAt(to), options);
  }

  /** Takes a link from `addLink` or `grid.links` away. */
  removeLink(link: Link): void {
    this.grid.removeLink(link);
  }

  /** The cheapest way to a place, or to the cheapest of several, at once. */
  findPath(from: Place, to: Places, options: FindPathOptions = {}): Path {
    const query = new Query(this.board, from, to, options);
    return Path.of(query.kind.finder.findPath(query.start, query.goals, query.options), query);
  }

  /** As `findPath`, within the scene's frame budget. If the scene ends first, the path is "unreachable". */
  requestPath(from: Place, to: Places, options: RequestPathOptions = {}): Promise<Path> {
    const query = new Query(this.board, from, to, options, "signal");
    return request(query, options.signal);
  }

  /** Every cell that costs at most `budget` to reach, and the way to each. */
  range(from: Place, budget: number, options: RangeOptions = {}): NavRange {
    return new NavRange(new Query(this.board, from, EVERYWHERE, options), budget);
  }

  /** The way to one goal, or the nearest of several, from everywhere. */
  flowField(goals: Places, rules: UnitRules = {}): NavField {
    const kind = this.kindOf(rules);
    return new NavField(this.board, kind, cellsOf(this.board, "The goal", goals, kind));
  }

  /**
   * Whether walls on these places would cover a start, or cut one off from its last goal. Each Agent among the starts
   * goes by its own rules. Edits nothing.
   */
  wouldBlock(places: Places, from: Places, to: Places, rules: UnitRules = {}): boolean {
    const { board } = this;
    const startsByKind = new Map<UnitKind, Cell[]>([[this.kindOf(rules), []]]);
    for (const start of asList(from)) {
      const kind = kindOf(board, start, rules);
      if (!startsByKind.has(kind)) startsByKind.set(kind, []);
      startsByKind.get(kind)!.push(cellOf(board, "from", start, kind));
    }
    const walls = cellsCovered(board, "The wall", places);
    return [...startsByKind].some(([kind, starts]) => {
      const goals = cellsOf(board, "to", to, kind);
      return starts.length > 0 && kind.finder.wouldBlock(walls, starts, goals);
    });
  }

  /** Whether no blocked cell lies on the straight line between two places. */
  lineOfSight(from: Place, to: Place, rules: UnitRules = {}): boolean {
    const kind = this.kindOf(rules, from);
    return kind.finder.lineOfSight(cellOf(this.board, "from", from, kind), cellOf(this.board, "to", to, kind));
  }

  /** Makes an agent that walks a sprite over this map. It replaces any agent that the sprite had here. */
  agent<Sprite extends Movable>(sprite: Sprite, options: AgentOptions = {}): Agent<Sprite> {
    return new Agent(this.board.refresh(), sprite, options);
  }

  /** The cell that `moveGroup` would give each agent, in their order; undefined where there is no room. */
  groupSpots(agents: readonly Agent[], place: Place): (Cell | undefined)[] {
    const spots = spotsFor(this.board.refresh(), agents, place);
    return agents.map((agent) => spots.get(agent));
  }

  /** Sends each agent to a cell of its own around a place. Resolves with their outcomes, in their order. */
  moveGroup(agents: readonly Agent[], place: Place): Promise<Outcome[]> {
    return moveGroup(this.board, agents, place);
  }

  /** Builds the speed-ups now, for the kinds of unit used so far, and not over the next frames. */
  prepare(): void {
    for (const { finder } of this.board.refresh().kinds.prepared) finder.prepare();
  }

  /** Draws what the plugin believes over the map, until the overlay's `destroy()`. It replaces an earlier one. */
  debug(options?: DebugOptions): DebugOverlay {
    const { cells, projection, walkers, endings } = this.board.refresh();
    const routes = (): Point[][] => [...walkers.values()].filter(({ order }) => order).map(pointsAhead);
    const overlay = new DebugOverlay({ scene: this.map.scene, cells, projection, routes }, options);
    this.removeOverlay();
    this.overlay = overlay;
    endings.add(this.removeOverlay);
    return overlay;
  }

  /** Lets go of the map and destroys its agents. This happens by itself when the map or the scene ends. */
  destroy(): void {
    this.board.destroy();
  }

  private readonly removeOverlay = (): void => this.overlay?.destroy();

  private kindOf(rules: UnitRules, from?: Place): UnitKind {
    if (walkerOf(rules)) throw new RangeError("The rules are an Agent. Pass agent.rules.");
    checkOptionNames(rules, UNIT_RULES);
    return kindOf(this.board.refresh(), from, rules);
  }
}
