import { UNIT_RULES, type UnitRules } from "../../grid/graph/unit-rules.js";
import { checkChoice, checkFlag, checkOptionNames, refuse } from "../../grid/misuse.js";
import { WALK_OPTIONS, type WalkOptions, type WalkStyle, walkStyleOf } from "../movers/walk-style.js";
import { type Facing, facingsOf } from "./facing.js";

interface Manner {
  /** Walks any-angle routes. Not for solid agents. Default false. */
  readonly smooth: boolean;
  /** Never shares a cell with another solid agent, or passes through one. Default false. */
  readonly solid: boolean;
  /** While idle, a solid agent steps aside for others and then returns. Default false. */
  readonly givesWay: boolean;
  /** How many values `facing` has. Default 4. */
  readonly directions: 4 | 8;
  /** Where it faces at first. Default "down". */
  readonly facing: Facing;
}

export interface AgentOptions extends UnitRules, WalkOptions, Partial<Manner> {}

export interface AgentStyle extends WalkStyle, Manner {}

export function agentStyleOf(options: AgentOptions): AgentStyle {
  checkOptionNames(options, [...UNIT_RULES, ...WALK_OPTIONS, "smooth", "solid", "givesWay", "directions", "facing"]);
  const directions = checkChoice<4 | 8>("directions", options.directions ?? 4, [4, 8]);
  const solid = checkFlag("solid", options.solid);
  const givesWay = checkFlag("givesWay", options.givesWay);
  if (givesWay && !solid) refuse("solid", options.solid, "true for an agent that gives way");
  if (solid && options.glideOn)
    refuse("glideOn", options.glideOn, "left out: a solid agent would slide through others");
  return {
    ...walkStyleOf(options),
    smooth: checkSmooth(options.smooth, solid),
    solid,
    givesWay,
    directions,
    facing: checkFacing(options.facing ?? "down", directions),
  };
}

export function checkSmooth(smooth: boolean | undefined, solid: boolean): boolean {
  if (smooth && solid) refuse("smooth", smooth, "false for a solid agent, which walks from cell to cell");
  return checkFlag("smooth", smooth);
}

export function checkFacing(facing: Facing, directions: 4 | 8): Facing {
  return checkChoice("facing", facing, facingsOf(directions));
}
