import type { Cell } from "../../grid/cell.js";
import type { Grid } from "../../grid/grid.js";
import { checkAmount, refuse, show } from "../../grid/misuse.js";
import { type FlatLayer, tileLayers } from "../extent.js";
import type { TiledMap, TiledObject, TiledObjectLayer } from "../format.js";
import { CellGeometry } from "../geometry.js";
import { gidsOf, TILE_BITS } from "../gids.js";
import { ancestryOf } from "../map-description.js";
import { inheritedFrom, type Meaning, type Meanings } from "../rules/meanings.js";
import { BARE, type Piles } from "../rules/pile.js";
import { classOf, Properties } from "../rules/properties.js";
import { Coverage, type Graze } from "./coverage.js";
import { middleOf, type Shape, shapeOf } from "./shapes.js";

/** An object on its layer. */
export interface MapObject {
  readonly object: TiledObject;
  readonly layer: string;
  readonly counts: boolean;
  readonly properties: Properties;
  readonly inherited: readonly Properties[];
  readonly className: string | undefined;
  /** In the pixels of the cells. */
  shape(): Shape;
  /** The cell under its middle. */
  cell(): Cell;
}

/** Adds the map's links to the grid, and returns the pile that its other objects make on each slot, if any. */
export function placeObjects(
  source: TiledMap,
  objects: readonly MapObject[],
  { grid, meanings, piles }: { grid: Grid; meanings: Meanings; piles: Piles },
): Int32Array | undefined {
  if (objects.length === 0) return undefined;
  const linkEnds = addLinks(objects, grid);

  const coverage = new Coverage(grid.lattice, new CellGeometry(source));
  const grazes = new Map<number, Graze>();
  const obstacles: [Meaning, number[]][] = [];
  const zones: typeof obstacles = [];
  for (const each of objects.toReversed()) {
    if (!each.counts || linkEnds.has(each)) continue;
    const statement = meanings.judge({ ...each, isObject: true }, each.inherited);
    if (statement.cost === undefined) continue;
    grid.terrains.declare(statement.terrain ?? "");
    const meaning = meanings.meaningOf({ ...statement, layer: each.layer, isObject: true });
    if (meaning.cost === Infinity) obstacles.push([meaning, coverage.obstruct(each.shape(), grazes)]);
    else zones.push([meaning, coverage.paint(each.shape())]);
  }
  if (obstacles.length + zones.length === 0) return undefined;

  const numbers = new Int32Array(grid.width * grid.height);
  const pilesByGraze = new Map<number, number>();
  for (const [slot, { cluttered, cuts }] of grazes) {
    const key = 2 * cuts + Number(cluttered);
    if (!pilesByGraze.has(key)) {
      const noExit = Array.from(grid.lattice.offsets).flatMap((_, direction) =>
        cuts & (1 << direction) ? grid.lattice.sideOf(direction)! : [],
      );
      pilesByGraze.set(key, piles.add(BARE, meanings.meaningOf({ cluttered, noExit, isObject: true })));
    }
    numbers[slot] = pilesByGraze.get(key)!;
  }
  for (const [meaning, slots] of [...obstacles, ...zones]) {
    for (const slot of slots) numbers[slot] = piles.add(numbers[slot], meaning);
  }
  return numbers;
}

export function readObjects(
  source: TiledMap,
  layers: readonly FlatLayer<TiledObjectLayer>[],
  counts: (layer: string) => boolean,
  { tilesets }: Meanings,
): MapObject[] {
  if (layers.length === 0) return [];
  const geometry = new CellGeometry(source);
  // Cells lie where the lowest layer with tiles is drawn.
  const ground = tileLayers(source).find(({ layer }) =>
    (layer.chunks ?? [layer]).some(({ data = [] }) => Array.prototype.some.call(gidsOf(data), Boolean)),
  );
  return layers.flatMap((flat) => {
    const { name: layer, offsetX, offsetY } = flat;
    const inherited = inheritedFrom({ name: layer, ancestry: ancestryOf(flat) });
    const shift = { x: offsetX - (ground?.offsetX ?? 0), y: offsetY - (ground?.offsetY ?? 0) };
    return flat.layer.objects.map((object): MapObject => {
      const facts = object.gid ? tilesets.factsOf(object.gid & TILE_BITS) : undefined;
      const label = `object ${object.id}${object.name ? ` (${show(object.name)})` : ""} on layer ${show(layer)}`;
      const shape = (): Shape => {
        const { points, closed } = shapeOf(object, geometry, source.orientation === "isometric", facts?.tileset);
        const stray = points.find(({ x, y }) => !Number.isFinite(x + y));
        if (stray) refuse(`A corner of ${label}`, stray, "two numbers");
        return { points: points.map(({ x, y }) => ({ x: x + shift.x, y: y + shift.y })), closed };
      };
      const cell = (): Cell => {
        const { x, y } = middleOf(shape().points);
        return geometry.cellAt(x, y);
      };
      const properties = new Properties(label, object, facts?.tile);
      const className = classOf(object) ?? classOf(facts?.tile);
      return { object, layer, counts: counts(layer), properties, inherited, className, shape, cell };
    });
  });
}

/** Returns the objects at the links' ends. */
function addLinks(objects: readonly MapObject[], grid: Grid): Set<MapObject> {
  const ends = new Set<MapObject>();
  for (const start of objects) {
    const { properties } = start;
    // Tiled saves an object property that points nowhere as 0.
    const wanted = start.counts && properties.get("linkTo");
    if (!wanted) continue;
    const matches = objects.filter(({ object }) => object.id === wanted || object.name?.trim() === wanted);
    if (matches.length !== 1) properties.refuse("linkTo", wanted, "the id or the name of exactly one object");
    const [from, to] = [start, matches[0]].map((end) => {
      ends.add(end);
      const cell = end.cell();
      return grid.contains(cell)
        ? cell
        : refuse(`The cell of ${end.properties.owner}`, cell, "on the map, to be linked");
    });
    if (grid.lattice.distance(from, to) === 0) properties.refuse("linkTo", wanted, "an object in another cell");
    const holderOf = (name: string): Properties =>
      [properties, ...start.inherited].find((holder) => holder.get(name) !== undefined) ?? properties;
    const cost = checkAmount(holderOf("cost").nameOf("cost"), holderOf("cost").get("cost") ?? 1);
    if (cost < Infinity)
      grid.addLink(from, to, { cost, oneWay: holderOf("oneWay").flag("oneWay"), name: start.object.name });
  }
  return ends;
}
