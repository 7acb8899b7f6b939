import { Barriers, type Edge, packBarriers } from "./barriers.js";
import { type Cell, checkCell } from "./cell.js";
import { EditLog } from "./edit-log.js";
import { Lattice, type LatticeShape, NOWHERE, type Side } from "./lattice.js";
import { type Link, type LinkOptions, Links } from "./links.js";
import { checkAmount, checkChoice, checkFlag, checkOptionNames, refuse } from "./misuse.js";
import { type Terrain, TerrainCatalog, type TerrainPrices } from "./terrain.js";

export interface GridOptions {
  readonly width: number;
  readonly height: number;
  /** The cost of entering each cell, row by row; copied. `Infinity` blocks. Default: 1 everywhere. */
  readonly costs?: ArrayLike<number>;
  /** Each cell's terrain, row by row. */
  readonly terrain?: ArrayLike<Terrain | undefined>;
  /** Default: square. */
  readonly lattice?: LatticeShape;
  /** The first cell, which may be negative. Default: `{ col: 0, row: 0 }`. */
  readonly origin?: Cell;
}

/** All that the map itself says about one cell. */
export interface Ground {
  readonly cost: number;
  readonly terrain?: Terrain;
  /** How many of the first terrains did not decide `cost`, such as flowers on grass. Units' tables see past them. */
  readonly undecided?: number;
  /** Sides through which no step may leave, and through which none may come in. */
  readonly noExit?: readonly Side[];
  readonly noEntry?: readonly Side[];
  /** An obstacle covers part of the cell, so smoothed routes keep out of it. */
  readonly cluttered?: boolean;
}

/** Cells with costs, terrain, thin walls and links. Every Pathfinder on a grid sees an edit at its next query. */
export class Grid {
  readonly width: number;
  readonly height: number;
  readonly origin: Cell;
  readonly lattice: Lattice;
  /** @internal */
  readonly edits: EditLog;
  /** @internal */
  readonly terrains = new TerrainCatalog();
  /** @internal */
  readonly barriers: Barriers;
  /** @internal */
  readonly linkIndex = new Links();
  /** @internal Called before a read, so that the owner of a tilemap can hand over the edits that wait. */
  beforeRead: (() => void) | undefined;
  private readonly groundCosts: Float64Array;
  private readonly setCosts = new Map<number, number>();
  private terrainNumbers: Uint16Array | undefined;

  constructor(options: GridOptions) {
    checkOptionNames(options, ["width", "height", "costs", "terrain", "lattice", "origin"]);
    const { width, height, costs, terrain } = options;
    this.lattice = new Lattice(width, height, options.lattice, options.origin);
    for (const [name, list] of Object.entries({ costs, terrain })) {
      if (list !== undefined && list?.length !== width * height) {
        refuse(`${name}.length`, list?.length, `${width * height}: one flat list of ${width} x ${height}, row by row`);
      }
    }
    this.width = width;
    this.height = height;
    this.origin = this.lattice.origin;
    this.edits = new EditLog(width * height);
    this.barriers = new Barriers(this.lattice);
    this.groundCosts = new Float64Array(this.lattice.idCount).fill(Infinity);
    this.lattice.forEachLine((firstId, endId, firstIndex, stride) => {
      const { groundCosts, lattice } = this;
      if (!costs) groundCosts.fill(1, firstId, endId);
      for (let id = firstId, index = firstIndex; id < endId && (costs || terrain); id++, index += stride) {
        if (costs) groundCosts[id] = isCost(costs[index]) ? costs[index] : refuseCost(costs[index], lattice.cellOf(id));
        if (terrain) this.storeTerrain(id, this.terrains.numberOf(terrain[index]));
      }
    });
  }

  /** Changes with every edit. */
  get version(): number {
    return this.edits.version;
  }

  get terrainNames(): string[] {
    return this.terrains.names;
  }

  get links(): Link[] {
    return [...this.linkIndex.hopsByLink.keys()];
  }

  /** @internal Whether the game has set any cost or edge from code. */
  get hasOverrides(): boolean {
    return this.setCosts.size > 0 || this.barriers.hasOverrides;
  }

  contains(cell: Cell): boolean {
    return this.idOf("cell", cell) !== NOWHERE;
  }

  /** The cost of entering a cell; `Infinity` off the map. */
  costAt(cell: Cell): number {
    const id = this.idOf("cell", cell);
    this.beforeRead?.();
    return id === NOWHERE ? Infinity : this.costFor(id, undefined);
  }

  /** The terrain that decided the cell's cost, else its topmost one. */
  terrainAt(cell: Cell): string | undefined {
    this.beforeRead?.();
    const { stacks, undecided } = this.terrains;
    const id = this.idOf("cell", cell);
    const number = this.terrainNumbers?.[id] ?? 0;
    return stacks[number][undecided[number]] || stacks[number][0] || undefined;
  }

  /** Fixes a cell's cost for every kind of unit, whatever its ground, until `clearCost`. */
  setCost(cell: Cell, cost: number): void {
    const id = this.idOnMap("cell", cell);
    if (!isCost(cost)) refuseCost(cost, cell);
    if (this.setCosts.get(id) === cost) return;
    this.setCosts.set(id, cost);
    this.edits.record(id);
  }

  clearCost(cell: Cell): void {
    const id = this.idOf("cell", cell);
    if (this.setCosts.delete(id)) this.edits.record(id);
  }

  /** Whether `setCost` holds the cell. */
  isCostSet(cell: Cell): boolean {
    return this.setCosts.has(this.idOf("cell", cell));
  }

  /** Replaces what the map says about a cell. Costs and edges set from code stay on top of it. */
  setGround(cell: Cell, ground: Ground): void {
    const id = this.idOnMap("cell", cell);
    if (!isCost(ground?.cost)) refuseCost(ground?.cost, cell);
    if (this.storeGround(id, this.packGround(ground))) this.edits.record(id);
  }

  /** @internal `setGround` for every cell. `numbers` has a place in `grounds` for each, row by row. */
  fillGround(grounds: readonly Ground[], numbers: Int32Array): void {
    const hadBarriers = this.barriers.exist;
    const packed = grounds.map((ground) => this.packGround(ground));
    if (packed.some(({ terrainNumber }) => terrainNumber !== 0))
      this.terrainNumbers ??= new Uint16Array(this.lattice.idCount);
    this.lattice.forEachLine((firstId, endId, firstIndex, stride) => {
      const { groundCosts, terrainNumbers } = this;
      for (let id = firstId, index = firstIndex; id < endId; id++, index += stride) {
        const { cost, terrainNumber, barriers } = packed[numbers[index]];
        groundCosts[id] = cost;
        if (terrainNumbers) terrainNumbers[id] = terrainNumber;
        if (barriers !== 0 || hadBarriers) this.barriers.setGround(id, barriers);
      }
    });
    this.edits.recordEverything();
  }

  /** Puts a thin wall or a one-way ledge on one side of a cell, or opens one that the map has, until `clearEdge`. */
  setEdge(cell: Cell, side: Side, edge: Edge): void {
    this.storeEdge(cell, side, checkChoice("edge", edge, ["wall", "open", "exit-only", "entry-only"]));
  }

  clearEdge(cell: Cell, side: Side): void {
    this.storeEdge(cell, side, undefined);
  }

  addLink(from: Cell, to: Cell, options: LinkOptions = {}): Link {
    checkOptionNames(options, ["cost", "oneWay", "name"]);
    const ends = [this.idOnMap("The link's start", from), this.idOnMap("The link's end", to)];
    if (ends[0] === ends[1]) refuse("The link's end", to, "another cell than its start");
    const link = Object.freeze({
      from: this.lattice.cellOf(ends[0]),
      to: this.lattice.cellOf(ends[1]),
      cost: checkAmount("The link's cost", options.cost ?? 1),
      oneWay: checkFlag("oneWay", options.oneWay),
      name: options.name ?? "",
    });
    if (link.cost === Infinity) refuse("The link's cost", link.cost, "finite; use removeLink to close a link");
    this.linkIndex.add(link, ends[0], ends[1]);
    for (const id of ends) this.edits.record(id);
    return link;
  }

  removeLink(link: Link): void {
    const [hop] = this.linkIndex.remove(link);
    if (hop) for (const id of [hop.from, hop.to]) this.edits.record(id);
  }

  /** @internal The cost of a cell on the map, for a unit with these prices. */
  costFor(id: number, prices: TerrainPrices | undefined): number {
    const set = this.setCosts.size > 0 ? this.setCosts.get(id) : undefined;
    if (set !== undefined) return set;
    const price = prices ? prices.priceOf(this.terrainNumbers?.[id] ?? 0) : NaN;
    return Number.isNaN(price) ? this.groundCosts[id] : price;
  }

  /** @internal The map's own cost for every id. */
  copyCosts(costs: Float64Array): void {
    costs.set(this.groundCosts);
    for (const [id, cost] of this.setCosts) costs[id] = cost;
  }

  /** @internal Checks a cell that a user gave; NOWHERE off the map. */
  idOf(name: string, cell: Cell): number {
    checkCell(name, cell);
    return this.lattice.idOf(cell.col, cell.row);
  }

  private idOnMap(name: string, cell: Cell): number {
    const id = this.idOf(name, cell);
    if (id !== NOWHERE) return id;
    const { col, row } = this.origin;
    return refuse(
      name,
      cell,
      `on the map: col ${col} to ${col + this.width - 1}, row ${row} to ${row + this.height - 1}`,
    );
  }

  private packGround({ cost, terrain, undecided, noExit = [], noEntry = [], cluttered = false }: Ground): PackedGround {
    const bitsOf = (sides: readonly Side[]): number =>
      sides.reduce((bits, side) => bits | (1 << this.lattice.directionOf(side)), 0);
    const barriers = packBarriers(bitsOf(noExit), bitsOf(noEntry), cluttered);
    return { cost, barriers, terrainNumber: this.terrains.numberOf(terrain, undecided) };
  }

  /** Returns whether anything changed. */
  private storeGround(id: number, { cost, barriers, terrainNumber }: PackedGround): boolean {
    const changed = this.groundCosts[id] !== cost || (this.terrainNumbers?.[id] ?? 0) !== terrainNumber;
    this.groundCosts[id] = cost;
    this.storeTerrain(id, terrainNumber);
    return this.barriers.setGround(id, barriers) || changed;
  }

  private storeTerrain(id: number, terrainNumber: number): void {
    if (terrainNumber !== 0) this.terrainNumbers ??= new Uint16Array(this.lattice.idCount);
    if (this.terrainNumbers) this.terrainNumbers[id] = terrainNumber;
  }

  private storeEdge(cell: Cell, side: Side, edge: Edge | undefined): void {
    const id = this.idOnMap("cell", cell);
    this.barriers.setEdge(id, this.lattice.directionOf(side), edge);
    this.edits.record(id);
  }
}

interface PackedGround {
  readonly cost: number;
  readonly barriers: number;
  readonly terrainNumber: number;
}

function isCost(cost: unknown): boolean {
  return typeof cost === "number" && cost >= 0;
}

function refuseCost(cost: unknown, { col, row }: Cell): never {
  return refuse(`The cost of cell (${col}, ${row})`, cost, "a number from 0 up, or Infinity to block it");
}
