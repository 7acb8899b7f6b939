/** A tile code packs all that matters about a placed tile into one small integer: index, pose and collision flags. */

export const NO_TILE = 0;

/** The sides that Phaser's collision flags close, in the order of their bits. */
export const COLLISION_SIDES = ["left", "right", "up", "down"] as const;
export const ALL_COLLISIONS = 0b1111;

/** A full turn, in steps that serve both squares and hexes. */
export const TURN = 12;

/** These bits hold the index plus 1. */
export const INDEX_BITS = 0x1fffff;

/** The art is first mirrored left to right, then turned clockwise by `turns` twelfths of a circle. */
export function tileCode(index: number, mirrored: boolean, turns: number, collisions: number): number {
  const pose = (turns === 0 ? 0 : ((turns % TURN) + TURN) % TURN) | (mirrored ? 16 : 0);
  return Math.min(index + 1, INDEX_BITS) | (pose << 21) | (collisions << 26);
}

export interface PlacedTile {
  readonly index: number;
  readonly mirrored: boolean;
  readonly turns: number;
  readonly collisions: number;
}

export function placedTile(code: number): PlacedTile {
  const pose = code >> 21;
  return { index: (code & INDEX_BITS) - 1, mirrored: (pose & 16) !== 0, turns: pose & 15, collisions: code >> 26 };
}
