import { refuse, show } from "../../grid/misuse.js";
import type { TiledDescribed } from "../format.js";
import { checkGroundCost } from "../map-options.js";

/** The properties of a tile, an object or a layer, read the way people type them. Each is checked when it is asked for. */
export class Properties {
  /** Whose they are, for messages: `layer "Ground"`. */
  readonly owner: string;
  private readonly ranks: (readonly [name: string, value: unknown])[][] = [];

  /** An earlier holder overrides a later one, and a holder's own properties override the members of its class-typed ones. */
  constructor(owner: string, ...holders: (TiledDescribed | undefined)[]) {
    this.owner = owner;
    for (const holder of holders) {
      let rank = entriesOf(holder);
      while (rank.length > 0) {
        this.ranks.push(rank.map(([name, value]) => [keyOf(name), value]));
        rank = rank.flatMap(([, value]) => (value instanceof Object ? Object.entries(value) : []));
      }
    }
  }

  get exist(): boolean {
    return this.ranks.length > 0;
  }

  /** Undefined when it is missing or left blank. */
  get(name: string): unknown {
    const key = this.exist && keyOf(name);
    for (const rank of this.ranks) {
      if (!rank.some((entry) => entry[0] === key)) continue;
      const values = rank.filter((entry) => entry[0] === key).map(([, value]) => tidy(value));
      const [first, second] = new Set(values.filter((value) => value !== ""));
      if (second !== undefined) this.refuse(name, second, `given only once; it is also ${show(first)}`);
      if (first !== undefined) return first;
    }
    return undefined;
  }

  flag(name: string): boolean | undefined {
    const value = this.get(name);
    if (value === undefined || typeof value === "boolean") return value;
    return value === 0 || value === 1 ? value === 1 : this.refuse(name, value, "true or false");
  }

  get cost(): number | undefined {
    const value = this.get("cost");
    return value === undefined ? value : checkGroundCost(this.nameOf("cost"), value);
  }

  /** grid-engine reads 0 as no value. */
  get gridEngineCost(): number | undefined {
    const value = this.get("ge_cost");
    return value ? checkGroundCost(this.nameOf("ge_cost"), value) : undefined;
  }

  get terrain(): string | undefined {
    const value = this.get("terrain");
    if (value === undefined || typeof value === "string") return value;
    return typeof value === "number" ? String(value) : this.refuse("terrain", value, "a name");
  }

  refuse(name: string, value: unknown, expected: string): never {
    return refuse(this.nameOf(name), value, expected);
  }

  nameOf(name: string): string {
    return `The "${name}" of ${this.owner}`;
  }
}

/** Tiled gives a list. Old versions of Tiled, and games that set properties from code, give an object. */
export function entriesOf(holder: TiledDescribed | undefined): [string, unknown][] {
  const properties = holder?.properties ?? [];
  return Array.isArray(properties) ? properties.map(({ name, value }) => [name, value]) : Object.entries(properties);
}

/** Tiled 1.9 writes `class` where the versions before and after it write `type`. */
export function classOf(holder: { class?: string; type?: string } | undefined): string | undefined {
  return (holder?.class || holder?.type)?.trim() || undefined;
}

function keyOf(name: string): string {
  return name.toLowerCase().replace(/[\s_\u200b-]/g, "");
}

/** Turns text into the number or flag that it spells. "1,500" stays text, since it could be 1.5 or 1500. */
function tidy(value: unknown): unknown {
  if (typeof value !== "string") return value ?? "";
  const text = value.replaceAll("\u200b", "").trim();
  if (/^(true|yes|false|no)$/i.test(text)) return /^[ty]/i.test(text);
  if (/^(inf|infinity|∞)$/i.test(text)) return Infinity;
  const digits = text.normalize("NFKC");
  const isNumber =
    /^[+-]?(\d+([.,]\d*)?|[.,]\d+)(e[+-]?\d+)?$/i.test(digits) && !/^\+?[1-9]\d{0,2},\d{3}$/.test(digits);
  return isNumber ? Number(digits.replace(",", ".")) : text;
}
