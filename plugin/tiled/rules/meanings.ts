import type { Lattice } from "../../grid/lattice.js";
import { show } from "../../grid/misuse.js";
import { terrainKey } from "../../grid/terrain.js";
import type { TiledWangColor } from "../format.js";
import type { LayerInfo } from "../map-description.js";
import { checkCostOrTerrain, type MapOptions } from "../map-options.js";
import { ALL_COLLISIONS, COLLISION_SIDES, placedTile } from "../tile-code.js";
import { classOf, entriesOf, Properties } from "./properties.js";
import { type ClosedSides, isFlag, ThinWalls } from "./thin-walls.js";
import { colorName, type TileFacts, type Tilesets } from "./tilesets.js";

/** What one tile or object says about the cell that it lies in. */
export interface Statement extends Partial<ClosedSides> {
  /** Undefined when it leaves the cost to what lies beneath. */
  readonly cost?: number;
  /** For one that leaves the cost to what lies beneath: the cell costs at least this. */
  readonly leastCost?: number;
  readonly terrain?: string;
  /** Which rule gave the cost, in words, and on which layer. */
  readonly rule?: string;
  readonly layer?: string;
  readonly cluttered?: boolean;
  readonly isObject?: boolean;
}

/** Equal statements are one meaning. Ids count from 0. */
export interface Meaning extends Statement {
  readonly id: number;
}

/** A tile or an object, as far as its cost goes. */
interface Thing {
  readonly properties: Properties;
  readonly className?: string;
  readonly color?: string;
  readonly isObject?: boolean;
}

/** The rules that say what a tile or an object means. */
export class Meanings {
  readonly tilesets: Tilesets;
  private readonly options: MapOptions;
  private readonly terrainCosts = new Map<string, number>();
  private readonly thinWalls: ThinWalls;
  private readonly hasFourSides: boolean;
  private readonly known = new Map<string, Meaning>();

  constructor(tilesets: Tilesets, options: MapOptions, lattice: Lattice, isometric: boolean) {
    this.tilesets = tilesets;
    this.options = options;
    this.thinWalls = new ThinWalls(lattice, isometric);
    this.hasFourSides = lattice.shape.kind === "square";
    for (const [name, cost] of Object.entries(options.terrain!)) this.terrainCosts.set(terrainKey(name), cost);
  }

  meaningOf(statement: Statement): Meaning {
    const key = JSON.stringify(statement);
    if (!this.known.has(key)) this.known.set(key, { ...statement, id: this.known.size });
    return this.known.get(key)!;
  }

  ofTile(code: number, layer: string, ofLayer: readonly Properties[]): Meaning {
    const placed = placedTile(code);
    const facts = this.tilesets.factsOf(placed.index);
    const color = this.mainColor(facts.mainColors);
    const properties = new Properties(facts.label, facts.tile);
    const name = color && colorName(color);
    const ofColor = new Properties(`terrain ${show(name)} of tileset ${show(facts.tileset?.name)}`, color);
    const inherited = ofColor.exist ? [ofColor, ...ofLayer] : ofLayer;
    // Where it is the colour that collides, as water may, it stays the terrain.
    const className = classOf(facts.tile) ?? (collidesBy(ofColor) && name);
    const thing = { properties, className, color: name };
    const isSolid = this.hasFourSides ? placed.collisions === ALL_COLLISIONS : placed.collisions !== 0;
    const byUser = this.askUser(placed.index, facts, layer);
    const forced = byUser ?? (isSolid ? { cost: Infinity, rule: "Phaser's collision flag" } : undefined);
    const verdict = forced
      ? { terrain: terrainOf(thing, inherited, isSolid || collidesBy(properties) !== undefined), ...forced }
      : this.judge(thing, inherited);

    const closed = [properties, ...inherited]
      .filter((holder) => holder.exist)
      .map((holder) => this.thinWalls.read(holder, holder === properties ? placed : undefined));
    const faces = forced ? [] : COLLISION_SIDES.filter((_, bit) => placed.collisions & (1 << bit));
    return this.meaningOf({
      ...verdict,
      layer: verdict.rule && layer,
      noExit: closed.flatMap(({ noExit }) => noExit),
      noEntry: [...closed.flatMap(({ noEntry }) => noEntry), ...faces],
    });
  }

  /** What the user's `tiles` table or `costOf` says. */
  askUser(index: number, { label, tile }: TileFacts, layer: string): Statement | undefined {
    const { tiles, costOf } = this.options;
    const listed = tiles![index];
    const given = listed ?? costOf?.({ index, layer, properties: Object.fromEntries(entriesOf(tile)) });
    if (given === undefined || given === null) return undefined;
    const answer = checkCostOrTerrain(`The answer of costOf for ${label}`, given);
    const rule = listed === undefined ? "costOf" : "the tiles table";
    return typeof answer === "number"
      ? { cost: answer, rule }
      : { cost: this.costOf(answer) ?? 1, terrain: answer, rule };
  }

  /** Asks the thing itself, then its layer, then each group around that, until one says what it costs. */
  judge(thing: Thing, inherited: readonly Properties[]): Statement {
    let mayCollide = true;
    for (const properties of [thing.properties, ...inherited]) {
      const isOwn = properties === thing.properties;
      const place = isOwn && !thing.isObject ? "" : ` of ${properties.owner}`;
      const collision = mayCollide && collidesBy(properties);
      const named = properties.terrain ?? (isOwn ? (thing.className ?? thing.color) : undefined);
      const say = (cost: number, rule: string): Statement => ({
        cost,
        terrain: (collision ? properties.terrain : named) ?? terrainOf(thing, inherited, Boolean(collision)),
        rule: rule + place,
      });
      if (collision) return say(Infinity, `the "${collision}" property`);
      const listed = this.costOf(named);
      if (listed !== undefined) return say(listed, `terrain ${show(named)}`);
      if (properties.cost) return say(properties.cost, 'the "cost" property');
      if (properties.terrain) return say(1, 'the "terrain" property');
      // A whole tileset often has `collides: false`, which says nothing. Elsewhere it is meant as an exception.
      if (place && properties.flag("collides") === false) mayCollide = false;
    }
    const terrain = terrainOf(thing, inherited, false);
    // In grid-engine the dearest layer counts and a wall on any layer stays one, so this decides nothing.
    const leastCost = !thing.isObject && thing.properties.gridEngineCost;
    return leastCost ? { terrain, leastCost, rule: 'the "ge_cost" property' } : { terrain };
  }

  private costOf(terrain: string | undefined): number | undefined {
    return this.terrainCosts.get(terrainKey(terrain ?? ""));
  }

  /** A tile that is half wall is wall: a tie goes to a colour that the table names, the dearer one, then the later one. */
  private mainColor(tied: TiledWangColor[]): TiledWangColor | undefined {
    const weightOf = ({ name }: TiledWangColor): number => this.costOf(name) ?? 0;
    return tied.findLast((color) => tied.every((other) => weightOf(other) <= weightOf(color)));
  }
}

/** The properties that a layer hands down to its tiles or objects, nearest first. */
export function inheritedFrom({ name, ancestry }: LayerInfo): Properties[] {
  return ancestry
    .map((holder, depth) => new Properties(`${depth > 0 ? "a group around " : ""}layer ${show(name)}`, holder))
    .filter(({ exist }) => exist);
}

/** The name of the property that makes its holder a wall. */
function collidesBy(properties: Properties): string | undefined {
  return ["collides", "ge_collide", "wall"].find(
    (name) => (name !== "wall" || isFlag(properties.get(name))) && properties.flag(name),
  );
}

/** A rock that stands on grass has the colour of grass, so the colour of what collides is no terrain. */
function terrainOf(thing: Thing, inherited: readonly Properties[], collides: boolean): string | undefined {
  const own = thing.properties.terrain ?? thing.className ?? (collides ? undefined : thing.color);
  return own ?? inherited.find(({ terrain }) => terrain)?.terrain;
}
