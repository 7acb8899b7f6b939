import { checkAmount, listOf, refuse, show } from "./misuse.js";

/** Costs by terrain name. `"*"` stands for everything that the table does not name. */
export type TerrainTable = Readonly<Record<string, number>>;

/**
 * A cell's terrain, or a stack of them from the top down, such as `["bridge", "river"]`.
 * An empty string stands for a tile that has no terrain.
 */
export type Terrain = string | readonly string[];

/** Names match whatever their letter case and outer spaces. */
export function terrainKey(name: string): string {
  return name.trim().toLowerCase();
}

const MAX_STACKS = 0xffff;

/** Gives each distinct stack of terrains a small number, so that a cell stores two bytes. 0 is no terrain. */
export class TerrainCatalog {
  readonly stacks: (readonly string[])[] = [[]];
  /** For each stack, how many of its first terrains leave the cost to what lies beneath. */
  readonly undecided: number[] = [0];
  private readonly numbers = new Map<string, number>([["0 ", 0]]);
  private readonly namesByKey = new Map<string, string>();

  get names(): string[] {
    return [...this.namesByKey.values()];
  }

  /** Makes a name valid in units' tables before any cell has it. */
  declare(name: string): void {
    if (typeof name !== "string") refuse("A terrain name", name, "text");
    if (name && !this.namesByKey.has(terrainKey(name))) this.namesByKey.set(terrainKey(name), name);
  }

  numberOf(terrain: Terrain | undefined, undecided = 0): number {
    const stack: readonly string[] = Array.isArray(terrain) ? terrain : [terrain ?? ""];
    const key = `${undecided} ${stack.join("\n")}`;
    const known = this.numbers.get(key);
    if (known !== undefined) return known;
    if (this.stacks.length > MAX_STACKS) refuse("terrain", stack[0], `one of at most ${MAX_STACKS} different terrains`);
    for (const name of stack) this.declare(name);
    this.numbers.set(key, this.stacks.length);
    this.undecided.push(undecided);
    return this.stacks.push([...stack]) - 1;
  }
}

/** One kind of unit's own prices for the terrains of a grid. */
export class TerrainPrices {
  /** Whether the unit can go over anything that its table does not name, tiles' fences included. */
  readonly flies: boolean;
  private readonly catalog: TerrainCatalog;
  private readonly table = new Map<string, number>();
  private readonly byStack: number[] = [];

  constructor(catalog: TerrainCatalog, table: TerrainTable) {
    const known = catalog.names;
    for (const [name, cost] of Object.entries(table)) {
      if (name !== "*" && !known.some((other) => terrainKey(other) === terrainKey(name))) {
        throw new RangeError(`There is no terrain ${show(name)}. This map's terrains are: ${listOf(known)}.`);
      }
      this.table.set(terrainKey(name), checkAmount(`The cost of terrain ${show(name)}`, cost));
    }
    this.catalog = catalog;
    this.flies = (this.table.get("*") ?? Infinity) < Infinity;
  }

  /** NaN where the map's own cost stands. */
  priceOf(stackNumber: number): number {
    return (this.byStack[stackNumber] ??= this.lookUp(stackNumber));
  }

  /** Only a table with "*" looks below the deciding tile: a boat passes under a bridge, and a rider crosses it. */
  private lookUp(stackNumber: number): number {
    const stack = this.catalog.stacks[stackNumber];
    const otherwise = this.table.get("*");
    for (const name of otherwise === undefined ? stack.slice(0, this.catalog.undecided[stackNumber] + 1) : stack) {
      const price = this.table.get(terrainKey(name));
      if (price !== undefined) return price;
    }
    return otherwise ?? NaN;
  }
}
