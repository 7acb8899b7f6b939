import type { TerrainCatalog } from "../../grid/terrain.js";
import type { TileLayer } from "../rules/map-description.js";
import { NO_TILE } from "../rules/tile-code.js";
import type { LayerRules, TileRule, TileRules } from "../rules/tile-rules.js";
import type { TileStacks } from "../rules/tile-stacks.js";

/** What the readers of one map's layers share. */
export interface ReadingContext {
  readonly rules: TileRules;
  readonly stacks: TileStacks;
  readonly terrains: TerrainCatalog;
  /** The first bad tile found since this was cleared. Its cells block. */
  fault: unknown;
}

const CACHE_LINES = 256;

/** Puts the tiles of one layer into their cells' stacks, and remembers what each kind of tile has turned out to mean. */
export class LayerReader {
  readonly codes: Int32Array;
  /** False for a layer that the `layers` option leaves out. Its tiles only fill their cells. */
  readonly counts: boolean;
  layer: LayerRules;
  /** By tile code. */
  readonly learned = new Map<number, TileRule>();
  private readonly context: ReadingContext;

  constructor({ codes }: TileLayer, layer: LayerRules, counts: boolean, context: ReadingContext) {
    this.codes = codes;
    this.layer = layer;
    this.counts = counts;
    this.context = context;
  }

  /** The number of a stack with this layer's tile on the slot beneath it. */
  addTile(number: number, slot: number): number {
    const code = this.codes[slot];
    return code === NO_TILE ? number : this.context.stacks.add(number, this.ruleOf(code));
  }

  /** `addTile` for every slot, behind a small cache that answers nearly all of them. */
  addAll(numbers: Int32Array): void {
    const { codes } = this;
    const cache = Array<number>(3 * CACHE_LINES).fill(NO_TILE);
    for (let slot = 0; slot < codes.length; slot++) {
      const code = codes[slot];
      if (code === NO_TILE) continue;
      const number = numbers[slot];
      const line = 3 * ((code + (code >> 18) + 37 * number) & (CACHE_LINES - 1));
      if (cache[line] !== code || cache[line + 1] !== number) {
        cache[line + 2] = this.addTile(number, slot);
        cache[line] = code;
        cache[line + 1] = number;
      }
      numbers[slot] = cache[line + 2];
    }
  }

  /** The rule of each kind of tile that is on the layer now, or has been. */
  survey(): TileRule[] {
    let last = NO_TILE;
    for (const code of this.codes) if (code !== last && code !== NO_TILE) this.ruleOf((last = code));
    return [...this.learned.values()];
  }

  /** Sets the rule by which its name makes it walls, if any. Returns whether that changed. */
  setGuess(guess: string | undefined): boolean {
    if (guess === this.layer.guess) return false;
    this.layer = { ...this.layer, guess };
    this.learned.clear();
    return true;
  }

  private ruleOf(code: number): TileRule {
    return this.learned.get(code) ?? this.learn(code);
  }

  private learn(code: number): TileRule {
    const { context, layer } = this;
    let rule: TileRule;
    try {
      rule = this.counts ? context.rules.ofTile(code, layer) : context.rules.ruleOf({});
    } catch (error) {
      context.fault ??= error;
      rule = context.rules.ruleOf({ cost: Infinity, layer: layer.name, rule: String(error) });
    }
    context.terrains.declare(rule.terrain ?? "");
    this.learned.set(code, rule);
    return rule;
  }
}
