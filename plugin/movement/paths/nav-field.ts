import type { Cell } from "../../grid/cell.js";
import type { FlowField } from "../../queries/flow-field.js";
import type { UnitKind } from "../kinds/unit-kind.js";
import { cellOf, type Place } from "../world/places.js";
import type { Simulation } from "../world/simulation.js";

/** The way to the nearest goal from everywhere on a map. It is never stale, and any number of agents can `moveAlong` it. */
export class NavField {
  /** @internal */
  readonly field: FlowField;
  private readonly world: Simulation;
  private readonly kind: UnitKind;

  /** @internal */
  constructor(world: Simulation, kind: UnitKind, goals: Cell[]) {
    this.world = world;
    this.kind = kind;
    this.field = kind.finder.flowField(goals);
  }

  /** The cells that it leads to. */
  get goals(): readonly Cell[] {
    return this.field.goals;
  }

  /** The cost from a place to the nearest goal; `Infinity` with no way. */
  costAt(place: Place): number {
    return this.field.costAt(this.cellOf(place));
  }

  /** The next cell from a place; undefined at a goal or with no way. */
  next(place: Place): Cell | undefined {
    return this.field.next(this.cellOf(place));
  }

  private cellOf(place: Place): Cell {
    return cellOf(this.world.refresh(), "The place", place, this.kind);
  }
}
