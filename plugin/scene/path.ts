import type * as Phaser from "phaser";
import { noRoute, Route } from "../search/route.js";
import type { Point } from "./figure.js";
import { figureOf } from "./places.js";
import type { Query } from "./query.js";
import { tweenThrough, type Waypoint, waypointsOf } from "./waypoints.js";

/** A Route with its pixels and its times. Those are worked out when they are first read. */
export class Path extends Route {
  declare private readonly origin: { readonly query: Query; waypoints?: Waypoint[] };

  /** @internal Adopts the route itself, whose lazy parts a copy would lose. */
  static of(route: Route, query: Query): Path {
    return Object.defineProperty(Object.setPrototypeOf(route, Path.prototype), "origin", { value: { query } });
  }

  /** @internal The answer to a request whose map or scene has ended. */
  static abandoned(query: Query): Path {
    return Path.of(noRoute(query.board.grid.lattice, "destroyed"), query);
  }

  /**
   * The steps of a tween chain: one for each straight stretch of even cost, or one that stands still. From a game
   * object they are in its own coordinates, and the first starts where it stood; otherwise they are world points.
   */
  get waypoints(): Waypoint[] {
    const { sprite, startPoint, leadIn } = this.origin.query;
    return (this.origin.waypoints ??= this.waypointsFor(sprite, leadIn ?? startPoint, leadIn));
  }

  /** The world point of each of `corners`: a line to draw. */
  get points(): Point[] {
    return this.corners.map((cell) => this.origin.query.kind.pointOf(cell));
  }

  /** The milliseconds that the walk takes; `Infinity` when unreachable. */
  get duration(): number {
    return this.status === "unreachable" ? Infinity : this.waypoints.reduce((sum, { duration }) => sum + duration, 0);
  }

  /** One tween for the whole path, from where the target stands. Unlike a chain, it keeps time at any frame rate. */
  toTween(target: Point): Phaser.Types.Tweens.TweenBuilderConfig {
    return tweenThrough(target, this.waypointsFor(target));
  }

  /** What `JSON.stringify` keeps: the route and its waypoints. */
  toJSON(): object {
    return Object.assign({ waypoints: this.waypoints }, this);
  }

  private waypointsFor(sprite: Point | undefined, from?: Point, leadIn?: Waypoint): Waypoint[] {
    const { board, kind, style, start, options } = this.origin.query;
    const figure = sprite && figureOf(board, sprite, style.anchor);
    const standsAt = figure?.standsAt() ?? kind.pointOf(start);
    const waypoints = waypointsOf(this, from ?? standsAt, kind, style, options.smooth === true);
    if (leadIn) waypoints.unshift({ ...leadIn });
    for (const waypoint of waypoints) figure?.toOwn(waypoint);
    return waypoints;
  }
}
