import { checkChoice, checkOptionNames, refuse } from "../misuse.js";
import { terrainKey, type TerrainTable } from "../terrain.js";

const DIAGONAL_RULES = ["never", "no-corner-cutting", "no-squeezing", "always"] as const;

/** When a diagonal step is legal: never; with both side cells open; with one open; or always. */
export type Diagonal = (typeof DIAGONAL_RULES)[number];

/** How one kind of unit moves. */
export interface UnitRules {
  /** Default "no-corner-cutting". No effect on hex maps. */
  readonly diagonal?: Diagonal;
  /** The length of a diagonal step, from 1 to 2. Default √2. */
  readonly diagonalCost?: number;
  /** The unit's own costs, which override the map's for the terrains that they name. `null`, as JSON has it, blocks. */
  readonly terrain?: TerrainTable;
  /** Cells on a side, up to 16. A large unit's cell is its top-left one, and it pays the dearest ground beneath it. Default 1. */
  readonly size?: number | { readonly cols: number; readonly rows: number };
}

export interface FullRules extends Required<UnitRules> {
  readonly size: { readonly cols: number; readonly rows: number };
}

export const UNIT_RULES = ["diagonal", "diagonalCost", "terrain", "size"] as const;

const MAX_SIZE = 16;

/** Checks rules, and fills in the defaults. */
export function fullRules(rules: UnitRules): FullRules {
  checkOptionNames(rules, UNIT_RULES);
  const { diagonal = "no-corner-cutting", diagonalCost = Math.SQRT2, terrain = {}, size = 1 } = rules;
  checkChoice("diagonal", diagonal, DIAGONAL_RULES);
  if (typeof diagonalCost !== "number" || !(diagonalCost >= 1 && diagonalCost <= 2)) {
    refuse("diagonalCost", diagonalCost, "a number from 1 to 2");
  }
  if (Object.prototype.toString.call(terrain) !== "[object Object]") {
    refuse("terrain", terrain, "a table such as { mountain: 3 }");
  }
  const [cols, rows] = typeof size === "number" ? [size, size] : [size?.cols, size?.rows];
  if (![cols, rows].every((side) => Number.isInteger(side) && side >= 1 && side <= MAX_SIZE)) {
    refuse("size", size, `a whole number from 1 to ${MAX_SIZE}, or { cols, rows }`);
  }
  // JSON writes Infinity as null.
  const costs = Object.fromEntries(
    Object.entries(terrain).map(([name, cost]) => [name, cost === null ? Infinity : cost]),
  );
  return Object.freeze({ diagonal, diagonalCost, terrain: Object.freeze(costs), size: Object.freeze({ cols, rows }) });
}

/** Equal for rules that describe the same kind of unit. */
export function rulesKey(rules: UnitRules): string {
  const { diagonal, diagonalCost, terrain, size } = fullRules(rules);
  const prices = Object.entries(terrain).map(([name, cost]) => `${terrainKey(name)}\n${typeof cost}${cost}`);
  return [diagonal, diagonalCost, size.cols, size.rows, ...prices.toSorted()].join("\n");
}
