import type { TiledGids } from "./format.js";

/** The bits of a gid that say which tile it is. The four above them flip and turn it. */
export const TILE_BITS = 0x0fffffff;

export const FLIP_X = 0x80000000;
export const FLIP_Y = 0x40000000;
/** On a hex map. On others the first of these flips the tile diagonally. */
export const TURN_60 = 0x20000000;
export const TURN_120 = 0x10000000;

/** Reads a layer's or chunk's data, as plain numbers or uncompressed base64. */
export function gidsOf(data: TiledGids): ArrayLike<number> {
  return typeof data === "string" ? new Uint32Array(bytesOfBase64(data).buffer) : data;
}

export function bytesOfBase64(text: string): Uint8Array {
  const letters = atob(text);
  const bytes = new Uint8Array(letters.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = letters.charCodeAt(index);
  return bytes;
}
