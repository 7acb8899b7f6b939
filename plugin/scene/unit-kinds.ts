import type { Grid } from "../grid/grid.js";
import { refuse, show } from "../grid/misuse.js";
import { Pathfinder } from "../queries/pathfinder.js";
import { rulesKey, type UnitRules } from "../grid/unit-rules.js";
import type { NavMapOptions } from "./nav-map.js";
import type { Projection } from "./tilemap/projection.js";
import { UnitKind } from "./unit-kind.js";

/** Of the kinds that no agent uses, the map keeps the data of only this many, the last used. */
const MAX_SPARE_KINDS = 8;
/** The most kinds that are prepared, and the most cells between them; one kind always is. */
const MAX_PREPARED_KINDS = 8;
const MAX_PREPARED_CELLS = 2048 * 2048;
/** A kind's data for this many cells takes a small part of a frame to build. */
const QUICK_CELLS = 64 * 64;

/** The kinds of unit on one map. Units with equal rules share one. */
export class UnitKinds {
  /** The kind that the map's own rules describe. */
  readonly plain: UnitKind;
  /** The kinds whose speed-ups are built and kept up. */
  readonly prepared: UnitKind[] = [];
  /** The last used comes last. */
  private readonly byKey = new Map<string, UnitKind>();
  private readonly prepare: NavMapOptions["prepare"];
  private readonly grid: Grid;
  private readonly projection: Projection;

  constructor(grid: Grid, projection: Projection, { diagonal, diagonalCost, prepare = "background" }: NavMapOptions) {
    this.prepare = prepare;
    this.grid = grid;
    this.projection = projection;
    this.plain = this.find({ diagonal, diagonalCost });
    this.plain.users++;
    // A large map's data is built now, while the game is loading, and not in its first frame.
    if (grid.width * grid.height > QUICK_CELLS) this.plain.finder.sync();
  }

  /** `base` with the rules that the options give laid over it. */
  amend({ diagonal, diagonalCost, terrain, size }: UnitRules, base = this.plain): UnitKind {
    if ((diagonal ?? diagonalCost ?? terrain ?? size) === undefined) return base;
    const { rules } = base.finder;
    return this.find({
      diagonal: diagonal ?? rules.diagonal,
      diagonalCost: diagonalCost ?? rules.diagonalCost,
      terrain: terrain ?? rules.terrain,
      size: size ?? rules.size,
    });
  }

  /** Returns true when there is nothing left to prepare. */
  prepareSome(cells: number): boolean {
    if (this.prepare !== "background") return true;
    for (const { finder } of this.prepared) if (!finder.prepareSome(cells)) return false;
    return true;
  }

  private find(rules: UnitRules): UnitKind {
    const key = rulesKey(rules);
    const kind = this.byKey.get(key) ?? this.create(rules);
    this.byKey.delete(key);
    this.byKey.set(key, kind);
    const room = Math.min(MAX_PREPARED_KINDS, MAX_PREPARED_CELLS / (this.grid.width * this.grid.height));
    if (this.prepared.length < room && !this.prepared.includes(kind)) {
      this.prepared.push(kind);
      if (this.prepare === "now") kind.finder.prepare();
    }
    return kind;
  }

  private create(rules: UnitRules): UnitKind {
    const kind = new UnitKind(new Pathfinder(this.grid, rules), this.projection);
    for (const [name, cost] of Object.entries(rules.terrain ?? {})) checkNotFree(`The cost of ${show(name)}`, cost);
    const spare = [...this.byKey].filter(([, { users }]) => users === 0);
    for (const [key, old] of spare.slice(0, 1 - MAX_SPARE_KINDS)) {
      this.byKey.delete(key);
      if (this.prepared.includes(old)) this.prepared.splice(this.prepared.indexOf(old), 1);
    }
    return kind;
  }
}

/** Other libraries use 0 for a wall, and a sprite would cross such a cell in no time. */
export function checkNotFree(name: string, cost: number): number {
  return cost > 0 ? cost : refuse(name, cost, "a number above 0; Infinity blocks");
}
