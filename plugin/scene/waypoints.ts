import type * as Phaser from "phaser";
import type { Route } from "../search/route.js";
import { sameCell } from "../grid/cell.js";
import type { Point } from "./figure.js";
import { canCutTo, isCentred } from "./free-line.js";
import type { UnitKind } from "./unit-kind.js";
import type { WalkStyle } from "./walk-style.js";

/** One step of a tween chain. It has no other keys, since Phaser would tween them onto the sprite. */
export interface Waypoint {
  x: number;
  y: number;
  /** In milliseconds. */
  duration: number;
}

/** One for each straight stretch of even cost, in world pixels, from `start`. There is always at least one. */
export function waypointsOf(route: Route, start: Point, kind: UnitKind, style: WalkStyle, smooth: boolean): Waypoint[] {
  const { finder } = kind;
  const waypoints: Waypoint[] = [];
  let here = start;
  const add = ({ x, y }: Point, cost: number): void => {
    waypoints.push({ x, y, duration: (1000 * cost) / style.tilesPerSecond });
    here = { x, y };
  };
  const walkTo = (point: Point, rate: number): void =>
    add(point, kind.lengthOf(point.x - here.x, point.y - here.y) * (style.constantSpeed ? 1 : rate));

  let [from] = route.corners;
  if (!from) return [{ ...start, duration: 0 }];
  const center = kind.pointOf(from);
  const first = route.stretches.at(0);
  const isOffCentre = !isCentred(start.x - center.x, start.y - center.y);
  const mayCutIn =
    first && !first.link && sameCell(kind.cellUnder(start), from) && (!smooth || canCutTo(kind, start, first.to));
  if (!first || (isOffCentre && !mayCutIn)) walkTo(center, kind.rateAt(from));

  for (const { to, cost, link } of route.stretches) {
    const point = kind.pointOf(to);
    if (link && !style.glideOn?.(link)) {
      add(here, cost);
      add(point, 0);
    } else if (link || !(style.constantSpeed || (isOffCentre && here === start))) add(point, cost);
    else walkTo(point, cost / finder.grid.lattice.distance(from, to));
    from = to;
  }
  return waypoints;
}

/** One tween through all the waypoints. Phaser would give each the same time, so it brings its own interpolation. */
export function tweenThrough(target: Point, waypoints: readonly Waypoint[]): Phaser.Types.Tweens.TweenBuilderConfig {
  const times = [0];
  for (const { duration } of waypoints) times.push(times.at(-1)! + duration);
  const duration = times.at(-1)!;
  const interpolation = (values: number[], progress: number): number => {
    const time = Math.max(0, progress) * duration;
    const next = times.findIndex((arrival) => arrival > time);
    if (next < 0) return values.at(-1)!;
    const share = (time - times[next - 1]) / (times[next] - times[next - 1]);
    return values[next - 1] + (values[next] - values[next - 1]) * share;
  };
  const points = [target, ...waypoints];
  return { targets: target, x: points.map(({ x }) => x), y: points.map(({ y }) => y), duration, interpolation };
}
