import { DETOURS, type Detours, PATH_OPTIONS, type PathOptions } from "../queries/options.js";
import { UNIT_RULES, type UnitRules } from "../grid/unit-rules.js";
import type { Cell } from "../grid/cell.js";
import { checkOptionNames, refuse } from "../grid/misuse.js";
import type { Walker } from "./agent/walker.js";
import type { Board } from "./board.js";
import { isGameObject, type Point } from "./figure.js";
import { cellOf, cellsCovered, cellsOf, figureOf, type Place, type Places, walkerOf } from "./places.js";
import type { UnitKind } from "./unit-kind.js";
import { WALK_OPTIONS, type WalkOptions, type WalkStyle, walkStyleOf } from "./walk-style.js";
import type { Waypoint } from "./waypoints.js";

/** The core's detours, which hold for one query, with places in place of cells. */
export interface PlaceDetours {
  /** Places to treat as walls. Default: none. */
  readonly avoid?: readonly Place[];
  /** Places to cross but never end on, such as allies. Default: none. */
  readonly passThrough?: readonly Place[];
  /** Costs that steer the route and do not slow the walk, such as threat. Default: none. */
  readonly extraCosts?: Detours["extraCosts"];
}

/** How to search: the core's options, with places in place of cells. */
export interface SearchOptions extends Omit<PathOptions, keyof Detours>, PlaceDetours {}

export interface RangeOptions extends UnitRules, WalkOptions, PlaceDetours {}

export interface FindPathOptions extends UnitRules, WalkOptions, SearchOptions {}

/** The goal of a range. */
export const EVERYWHERE = Symbol();

/** Who asks and from where: a query's start and options, checked, with what an Agent passes on filled in. */
export class Query {
  readonly board: Board;
  readonly kind: UnitKind;
  readonly style: WalkStyle;
  readonly start: Cell;
  readonly goals: Cell[];
  /** The game object at the start, and the world point where it stood. */
  readonly sprite: Point | undefined;
  readonly startPoint: Point | undefined;
  /** For an agent between two cells: the rest of that step, which comes before the route. */
  readonly leadIn: Waypoint | undefined;
  /** For the core. */
  readonly options: PathOptions;

  constructor(
    board: Board,
    from: Place,
    to: Places | typeof EVERYWHERE,
    options: FindPathOptions,
    ...moreNames: string[]
  ) {
    const isRange = to === EVERYWHERE;
    const coreNames = isRange ? DETOURS : PATH_OPTIONS;
    checkOptionNames(options, [...UNIT_RULES, ...WALK_OPTIONS, ...coreNames, ...moreNames]);
    const walker = walkerOf(from);
    this.board = board.refresh();
    this.kind = kindOf(board, from, options);
    this.style = walkStyleOf(
      options,
      walker && { ...walker.style, tilesPerSecond: walker.tilesPerSecond || undefined },
    );
    if (this.style.tilesPerSecond === 0) refuse("tilesPerSecond", 0, "above 0 for a path");
    this.sprite = walker?.puppet.sprite ?? (isGameObject(from) ? from : undefined);
    this.startPoint = this.sprite && figureOf(board, this.sprite, this.style.anchor).standsAt();
    this.start = cellOf(board, "from", walker ? from : (this.startPoint ?? from), this.kind);
    const own = walker?.board === board ? walker : undefined;
    const step = own?.isStepping ? own.step : undefined;
    const pace = this.style.tilesPerSecond;
    this.leadIn = step && { x: step.endX, y: step.endY, duration: (1000 * (step.cost - step.progress)) / pace };
    this.goals = isRange ? [] : cellsOf(board, "to", to, this.kind);
    const coreOptions = coreOptionsOf(board, options, coreNames, isRange ? undefined : walker);
    this.options = withObstacles(coreOptions, own);
  }
}

/** The kind of unit that a query is for: the agent's, if it starts from one, and then what the options say. */
export function kindOf(board: Board, from: unknown, rules: UnitRules): UnitKind {
  const walker = walkerOf(from);
  const base = walker?.board === board ? walker.kind : walker && board.kinds.amend(walker.kind.finder.rules);
  return board.kinds.amend(rules, base);
}

/** Picks out the named options, with places as cells and the walker's own smoothing. */
export function coreOptionsOf(
  board: Board,
  options: SearchOptions,
  names: readonly string[],
  walker?: Walker,
): PathOptions {
  const picked: Record<string, unknown> = walker?.smooth ? { smooth: true } : {};
  for (const [name, value] of Object.entries(options)) {
    if (value === undefined || !names.includes(name)) continue;
    if (name === "avoid" || name === "passThrough") picked[name] = cellsCovered(board, name, value as Places);
    else picked[name] = Array.isArray(value) ? [...value] : value;
  }
  return picked;
}

/** A solid walker goes round the idle solid ones that stand their ground, and ends on none of those that give way. */
export function withObstacles(options: PathOptions, walker: Walker | undefined): PathOptions {
  if (!walker?.member) return options;
  const plusIdle = (cells: readonly Cell[] = [], test: (other: Walker) => boolean): Cell[] => [
    ...cells,
    ...walker.board.cellsHeld((other) => other !== walker && other.isIdle && test(other)),
  ];
  return {
    ...options,
    avoid: plusIdle(options.avoid, ({ style }) => !style.givesWay),
    // One that has stepped aside will not stay where it is.
    passThrough: plusIdle(options.passThrough, ({ style, member }) => style.givesWay && member!.isResting),
  };
}
