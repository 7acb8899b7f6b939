import type * as Phaser from "phaser";
import { asList, type Cell, checkCell } from "../grid/cell.js";
import { refuse } from "../grid/misuse.js";
import type { Agent } from "./agent/agent.js";
import type { Walker } from "./agent/walker.js";
import type { Board } from "./board.js";
import { checkPoint, Figure, isGameObject, type Point } from "./figure.js";
import { pointUnder } from "./pointer.js";
import type { UnitKind } from "./unit-kind.js";

/** Anything that says where: a cell, a world point, a Pointer, a Tile, a Tiled object, an Agent or a game object. */
export type Place =
  | Cell
  | Readonly<Point>
  | Phaser.Input.Pointer
  | Phaser.Tilemaps.Tile
  | Phaser.Types.Tilemaps.TiledObject
  | Agent;

export type Places = Place | readonly Place[];

const ANY_PLACE =
  "a cell { col, row }, a world point { x, y }, a Pointer, a Tile, a Tiled object, an Agent or a game object";

export function walkerOf(place: unknown): Walker | undefined {
  return isGameObject(place) ? undefined : (place as Agent | undefined)?.walker;
}

/** The cell in which a unit of this kind is at the place. */
export function cellOf(board: Board, name: string, place: Place, kind: UnitKind = board.kinds.plain): Cell {
  if (typeof place !== "object" || place === null) refuse(name, place, ANY_PLACE);
  // Before cells, since games put a `col` and a `row` of their own on sprites.
  if (isGameObject(place)) return kind.cellUnder(figureOf(board, place).standsAt());
  if ("col" in place) return checkCell(name, { col: place.col, row: place.row });
  if ("pixelX" in place) return cellOfTile(board, name, place);
  if ("downTime" in place) return kind.cellUnder(pointUnder(place, board.map));
  // A Tiled object's x and y are a corner of it, and on an isometric map they are not world pixels.
  if ("id" in place && board.map.objects.some(({ objects }) => objects.includes(place))) {
    return board.cells.cellOfObject(place.id) ?? refuse(name, place, "a Tiled object with an id of its own");
  }
  const walker = walkerOf(place);
  if (!walker) return kind.cellUnder(checkPoint(name, place as Point, ANY_PLACE));
  const cell = walker.locate();
  return walker.kind === kind ? cell : kind.cellUnder(walker.kind.pointOf(cell));
}

export function cellsOf(board: Board, name: string, places: Places, kind?: UnitKind): Cell[] {
  return asList(places).map((place) => cellOf(board, name, place, kind));
}

/** One cell for each place, but all the cells of a big agent. */
export function cellsCovered(board: Board, name: string, places: Places): Cell[] {
  return asList(places).flatMap((place) => {
    const walker = walkerOf(place);
    return walker?.board === board ? walker.kind.finder.footprint(walker.locate()) : cellOf(board, name, place);
  });
}

/** An agent's sprite stands on that agent's anchor, unless another is given. */
export function figureOf(board: Board, sprite: Point, anchor?: Point): Figure {
  return new Figure(sprite, anchor ?? board.walkers.get(sprite)?.style.anchor);
}

function cellOfTile({ map, layout }: Board, name: string, { x, y, layer }: Phaser.Tilemaps.Tile): Cell {
  if (!map.layers.includes(layer)) refuse(name, { x, y, layer: layer?.name }, "a tile of this map, not of another");
  const origin = layout.originOf(layer);
  return { col: origin.col + x, row: origin.row + y };
}
