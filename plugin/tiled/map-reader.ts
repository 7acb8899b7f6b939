import type { Cell } from "../grid/cell.js";
import { Grid } from "../grid/grid.js";
import { listOf, show } from "../grid/misuse.js";
import { terrainKey } from "../grid/terrain.js";
import { type FlatLayer, flatLayers } from "./extent.js";
import type { TiledObjectLayer } from "./format.js";
import { type MapDescription, slotOf, type TileLayer } from "./map-description.js";
import { checkMapOptions, type MapOptions } from "./map-options.js";
import { type MapObject, placeObjects, readObjects } from "./objects/place-objects.js";
import { inheritedFrom, type Meaning, Meanings } from "./rules/meanings.js";
import { BARE, type Pile, Piles } from "./rules/pile.js";
import type { Properties } from "./rules/properties.js";
import { Tilesets } from "./rules/tilesets.js";
import { NO_TILE } from "./tile-code.js";

/** Why a cell costs what it does. */
export interface Explanation {
  readonly cost: number;
  readonly terrain?: string;
  /** The layer of the tile or object that decided. */
  readonly layer?: string;
  /** In words, such as `the "cost" property`. */
  readonly rule: string;
}

/** A tile layer, with what its tiles have turned out to mean. */
interface ReadLayer extends TileLayer {
  readonly inherited: readonly Properties[];
  /** By tile code. */
  readonly meanings: Map<number, Meaning>;
}

const CACHE_LINES = 256;

/** Makes a map's grid, and reads cells again when their tiles change. */
export class MapReader {
  readonly grid: Grid;
  readonly objects: readonly MapObject[];
  /** The first bad tile found since this was cleared. Its cells block. */
  fault: unknown;
  private readonly options: MapOptions;
  private readonly meanings: Meanings;
  private readonly piles: Piles;
  /** By slot; objects lie above all tiles. */
  private readonly objectPiles: Int32Array | undefined;
  private topFirst: ReadLayer[] = [];

  constructor(map: MapDescription, options: MapOptions) {
    const { width, height, lattice, origin, source } = map;
    this.options = checkMapOptions(options);
    this.grid = new Grid({ width, height, lattice, origin });
    this.piles = new Piles(options.empty ?? Infinity);
    const tilesets = new Tilesets(map.tilesets);
    this.meanings = new Meanings(tilesets, this.options, this.grid.lattice, source?.orientation === "isometric");

    const layers = map.readLayers();
    const objectLayers = flatLayers(source ?? { layers: [] }).filter(
      (flat): flat is FlatLayer<TiledObjectLayer> => flat.layer.type === "objectgroup",
    );
    this.checkLayerNames([...layers, ...objectLayers].map(({ name }) => name));
    for (const name of [...tilesets.terrainNames(), ...Object.values(this.options.tiles!)]) {
      if (typeof name === "string") this.grid.terrains.declare(name);
    }
    this.setLayers(layers);
    const { grid, meanings, piles } = this;
    this.objects = source ? readObjects(source, objectLayers, (name) => this.counts(name), meanings) : [];
    this.objectPiles = source && placeObjects(source, this.objects, { grid, meanings, piles });

    const numbers = this.objectPiles?.slice() ?? new Int32Array(width * height);
    for (const layer of this.topFirst) this.addLayer(numbers, layer);
    if (this.fault) throw this.fault;
    this.checkTerrainNames();
    if (options.empty === undefined && !numbers.some((number) => piles.all[number].cost < Infinity)) {
      throw new RangeError(
        'This map has no walkable cell. A cell with no tile blocks, unless the "empty" option gives it a cost: { empty: 1 }.',
      );
    }
    grid.fillGround(piles.all, numbers);
  }

  /** Bottom first. Cells are not read again until `reread` is called for them. */
  setLayers(layers: readonly TileLayer[]): void {
    this.topFirst = layers.toReversed().map((layer) => {
      const kept = this.topFirst.find(({ codes }) => codes === layer.codes);
      const { name, ancestry, codes } = layer;
      const inherited = inheritedFrom(layer);
      return kept ?? { name, ancestry, codes, inherited, meanings: new Map() };
    });
  }

  reread(slot: number): void {
    const { origin, width } = this.grid;
    this.grid.setGround(
      { col: origin.col + (slot % width), row: origin.row + Math.floor(slot / width) },
      this.pileAt(slot),
    );
  }

  /** Whether the cell blocks only because it has no tile and `empty` was not given. */
  isEmpty(cell: Cell): boolean {
    if (this.options.empty !== undefined || !this.grid.contains(cell) || this.grid.isCostSet(cell)) return false;
    const { hasTile, decider } = this.pileAt(slotOf(this.grid, cell.col, cell.row));
    return !hasTile && !decider;
  }

  explain(cell: Cell): Explanation {
    const { grid } = this;
    const found = { cost: grid.costAt(cell), terrain: grid.terrainAt(cell) };
    if (!grid.contains(cell)) return { ...found, rule: "off the map" };
    if (grid.isCostSet(cell)) return { ...found, rule: "setCost" };
    const { decider, raiser, cost, hasTile } = this.pileAt(slotOf(grid, cell.col, cell.row));
    const { layer, rule } = (raiser?.leastCost === cost ? raiser : decider) ?? {};
    const fallback = hasTile ? "no tile says anything" : 'no tile: the "empty" option';
    return { ...found, layer, rule: rule ?? fallback };
  }

  private pileAt(slot: number): Pile {
    let number = this.objectPiles?.[slot] ?? BARE;
    for (const layer of this.topFirst) number = this.addTile(number, layer, layer.codes[slot]);
    return this.piles.all[number];
  }

  /** `addTile` for every cell, behind a small cache that answers nearly all of them. */
  private addLayer(numbers: Int32Array, layer: ReadLayer): void {
    const { codes } = layer;
    const cache = Array<number>(3 * CACHE_LINES).fill(NO_TILE);
    for (let slot = 0; slot < codes.length; slot++) {
      const code = codes[slot];
      if (code === NO_TILE) continue;
      const number = numbers[slot];
      const line = 3 * ((code + (code >> 18) + 37 * number) & (CACHE_LINES - 1));
      if (cache[line] !== code || cache[line + 1] !== number) {
        cache[line + 2] = this.addTile(number, layer, code);
        cache[line] = code;
        cache[line + 1] = number;
      }
      numbers[slot] = cache[line + 2];
    }
  }

  private addTile(number: number, layer: ReadLayer, code: number): number {
    return code === NO_TILE ? number : this.piles.add(number, layer.meanings.get(code) ?? this.learn(layer, code));
  }

  private learn({ name, inherited, meanings }: ReadLayer, code: number): Meaning {
    let meaning: Meaning;
    try {
      meaning = this.counts(name) ? this.meanings.ofTile(code, name, inherited) : this.meanings.meaningOf({});
    } catch (error) {
      this.fault ??= error;
      meaning = this.meanings.meaningOf({ cost: Infinity, layer: name, rule: String(error) });
    }
    this.grid.terrains.declare(meaning.terrain ?? "");
    meanings.set(code, meaning);
    return meaning;
  }

  private counts(layer: string): boolean {
    return this.options.layers?.some((name) => isWithin(layer, name)) ?? true;
  }

  private checkLayerNames(known: string[]): void {
    for (const name of this.options.layers ?? []) {
      if (!known.some((layer) => isWithin(layer, name))) throw notOnThisMap("layer", name, known);
    }
  }

  private checkTerrainNames(): void {
    const { terrains } = this.grid;
    const counted = this.topFirst.filter(({ name }) => this.counts(name));
    for (const { inherited } of counted) for (const { terrain = "" } of inherited) terrains.declare(terrain);
    const findMissing = (): string | undefined =>
      Object.keys(this.options.terrain!).find((name) => !terrains.names.map(terrainKey).includes(terrainKey(name)));
    if (findMissing() === undefined) return;
    // The missing name may be one that `costOf` gives to a tile that is not on the map yet.
    const { tilesets } = this.meanings;
    for (const { firstgid, tilecount = 0 } of tilesets.all) {
      for (let index = firstgid; index < firstgid + tilecount; index++) {
        const facts = tilesets.factsOf(index);
        for (const { name } of counted) terrains.declare(this.meanings.askUser(index, facts, name)?.terrain ?? "");
      }
    }
    const missing = findMissing();
    if (missing !== undefined) throw notOnThisMap("terrain", missing, terrains.names);
  }
}

function isWithin(layer: string, layerOrGroup: string): boolean {
  return layer === layerOrGroup || (typeof layerOrGroup === "string" && layer.startsWith(`${layerOrGroup}/`));
}

function notOnThisMap(kind: string, name: string, known: string[]): RangeError {
  return new RangeError(`There is no ${kind} ${show(name)}. This map's ${kind}s are: ${listOf(known)}.`);
}
