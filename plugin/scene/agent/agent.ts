import type { EventEmitter } from "eventemitter3";
import * as Phaser from "phaser";
import { FlowField } from "../../queries/flow-field.js";
import { PATH_OPTIONS, type PathOptions } from "../../queries/options.js";
import type { Route } from "../../search/route.js";
import type { UnitRules } from "../../grid/unit-rules.js";
import type { Cell } from "../../grid/cell.js";
import type { Link } from "../../grid/links.js";
import { checkChoice, checkFlag, checkOptionNames, refuse } from "../../grid/misuse.js";
import type { Board } from "../board.js";
import { isGameObject, type Movable, type Point } from "../figure.js";
import { NavField } from "../nav-field.js";
import { cellOf, cellsOf, type Place, type Places } from "../places.js";
import { coreOptionsOf, type SearchOptions } from "../query.js";
import { checkPace } from "../walk-style.js";
import { type AgentOptions, agentStyleOf, checkFacing, checkSmooth } from "./agent-options.js";
import { AlongOrder } from "./along-order.js";
import { ChaseOrder } from "./chase-order.js";
import type { Facing } from "./facing.js";
import { FlowOrder } from "./flow-order.js";
import type { Order, Outcome } from "./order.js";
import { Puppet } from "./puppet.js";
import { RouteOrder } from "./route-order.js";
import { pointsAhead, timeLeft } from "./way-ahead.js";
import { Walker } from "./walker.js";

/** An Agent's events. A handler may give orders, stop the agent, move its sprite or destroy it. */
export interface AgentEvents {
  /** The sprite sets off. An order that replaces another does not fire it. */
  start: [facing: Facing];
  /** The sprite has reached a cell. */
  cell: [cell: Cell];
  /** `facing` has changed. */
  turn: [facing: Facing];
  /** The sprite sets out on a link, and will be at `to` in `duration` milliseconds. */
  link: [link: Link, to: Cell, duration: number];
  /** The sprite has come to rest on a cell's centre. A destroyed agent does not fire it. */
  end: [outcome: Outcome];
}

type EventName = keyof AgentEvents;
type Handler<Name extends EventName> = EventEmitter.EventListener<AgentEvents, Name>;

function checkEvent<Name extends EventName>(name: Name): Name {
  return checkChoice("The event", name, ["start", "cell", "turn", "link", "end"] as Name[]);
}

export interface ChaseOptions extends Omit<SearchOptions, "budget"> {
  /** Rests near the target and sets off again when it moves, until another order. Default false. */
  readonly keepFollowing?: boolean;
}

/** Phaser's emitter is eventemitter3, so a game ships it once. Only the library's own types know each event's arguments. */
const Emitter: typeof EventEmitter = Phaser.Events.EventEmitter as never;

/** Walks one sprite over a map. Made by `nav.agent(sprite)`. Its promises never reject. */
export class Agent<Sprite extends Movable = Movable> extends Emitter<AgentEvents> {
  /** The game object that it moves. */
  readonly sprite: Sprite;
  /** @internal */
  readonly walker: Walker;

  /** @internal */
  constructor(board: Board, sprite: Sprite, options: AgentOptions) {
    super();
    if (!isGameObject(sprite) || !sprite.scene) refuse("The sprite", sprite, "a game object that is not destroyed");
    const style = agentStyleOf(options);
    const kind = board.kinds.amend(options);
    const puppet = new Puppet(sprite, style.anchor);
    const cell = kind.cellUnder(puppet.standsAt());
    if (board.grid.contains(cell) && kind.finder.costAt(cell) === Infinity && board.cells.isEmpty(cell)) {
      throw new RangeError(
        `The sprite stands on cell (${cell.col}, ${cell.row}), which has no tile and so blocks. ` +
          "To walk where there are no tiles, use add(map, { empty: 1 }).",
      );
    }
    this.sprite = sprite;
    this.walker = new Walker(board, kind, puppet, style, this);
  }

  /** The cell that it stands on, or is stepping to. For a big unit, the first of its cells. */
  get cell(): Cell {
    return this.walker.locate();
  }

  /** The route that it is walking; undefined while idle, searching, or on a flow field. */
  get route(): Route | undefined {
    return this.walker.order?.route;
  }

  /** The world points that it has yet to pass, from where it is now: a line to draw. */
  get pointsAhead(): Point[] {
    return pointsAhead(this.walker);
  }

  /** The milliseconds that the rest of its route will take at its present pace. */
  get timeLeft(): number {
    return timeLeft(this.walker);
  }

  /** Its `terrain`, `size` and diagonal rules, to pass to a query: `nav.flowField(exit, boat.rules)`. */
  get rules(): UnitRules {
    return this.walker.kind.finder.rules;
  }

  /** True from an order until the sprite is at rest, and while it gives way. */
  get isMoving(): boolean {
    const { isUnderWay, order, isResting, member } = this.walker;
    return isUnderWay || (order !== undefined && !isResting) || member?.isResting === false;
  }

  /** True while it is moving but stands still: for its route, or for another solid agent. */
  get isWaiting(): boolean {
    return this.isMoving && !this.walker.isStepping;
  }

  /** Where it faces on the screen. Setting it fires no "turn". */
  get facing(): Facing {
    return this.walker.facing;
  }

  set facing(facing: Facing) {
    this.walker.facing = checkFacing(facing, this.walker.style.directions);
  }

  /** The pace on ground of cost 1. It can be set during a move; 0 pauses. */
  get tilesPerSecond(): number {
    return this.walker.tilesPerSecond;
  }

  set tilesPerSecond(pace: number) {
    this.walker.tilesPerSecond = checkPace(pace);
  }

  /** Walks to a place, or to the cheapest of several. `closest` is true by default. */
  moveTo(to: Places, options: SearchOptions = {}): Promise<Outcome> {
    return this.give((walker) => {
      const goals = cellsOf(walker.board, "The goal", to, walker.kind);
      return new RouteOrder(walker, goals, this.searchOptionsOf(options, PATH_OPTIONS));
    });
  }

  /** Walks a route, joining it where it is nearest, or follows a flow field that was made for its rules. */
  moveAlong(way: Route | NavField | FlowField): Promise<Outcome> {
    return this.give((walker) => {
      const field = way instanceof NavField ? way.field : way;
      if (!(field instanceof FlowField)) {
        if (!Array.isArray(field?.cells)) refuse("The way", way, "a route or a flow field");
        if ("routeTo" in field) throw new RangeError("The way is a range. Pass range.routeTo(place).");
        return new AlongOrder(walker, field);
      }
      if (!walker.kind.sharesRulesWith(field.finder)) {
        throw new RangeError(
          "That flow field is for another map or kind of unit. Use nav.flowField(goal, agent.rules).",
        );
      }
      return new FlowOrder(walker, field);
    });
  }

  /**
   * Pursues a moving target until it is `within` that many cells: by default 0, and for a solid agent right beside it.
   * A target that is destroyed is "unreachable".
   */
  chase(target: Place, options: ChaseOptions = {}): Promise<Outcome> {
    return this.give((walker) => {
      const names = PATH_OPTIONS.filter((name) => name !== "budget");
      const search = this.searchOptionsOf(options, names, "keepFollowing");
      cellOf(walker.board, "The target", target);
      return new ChaseOrder(walker, target, search, checkFlag("keepFollowing", options.keepFollowing));
    });
  }

  /** Ends its order as "interrupted". The sprite finishes its step, so that it rests on a cell. */
  stop(): void {
    if (!this.walker.destroyed) this.walker.obey(undefined);
  }

  /** Lets go of the sprite, where it is. This happens by itself when the sprite, the map or the scene ends. */
  destroy(): void {
    this.walker.destroy();
  }

  /** Listens to one of the `AgentEvents`. Any other name throws. */
  override on<Name extends EventName>(name: Name, handler: Handler<Name>, context?: unknown): this {
    return super.on(checkEvent(name), handler, context);
  }

  override once<Name extends EventName>(name: Name, handler: Handler<Name>, context?: unknown): this {
    return super.once(checkEvent(name), handler, context);
  }

  override addListener<Name extends EventName>(name: Name, handler: Handler<Name>, context?: unknown): this {
    return this.on(name, handler, context);
  }

  /** An order that is misuse throws, and leaves the old one standing. */
  private give(makeOrder: (walker: Walker) => Order): Promise<Outcome> {
    const { walker } = this;
    if (walker.board.isGone() || walker.destroyed) return Promise.resolve("destroyed");
    walker.board.refresh();
    const order = makeOrder(walker);
    walker.obey(order);
    return order.outcome;
  }

  private searchOptionsOf(options: SearchOptions, names: readonly string[], ...moreNames: string[]): PathOptions {
    const { walker } = this;
    checkOptionNames(options, [...names, ...moreNames]);
    checkSmooth(options.smooth, walker.style.solid);
    const picked = { closest: true, ...coreOptionsOf(walker.board, options, names, walker) };
    // The real search starts in a later frame, which is no time to find a bad value.
    if (Object.keys(options).length > 0) walker.kind.finder.search(walker.step.to, walker.step.to, picked).release();
    return picked;
  }
}
