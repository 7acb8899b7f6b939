import type * as Phaser from "phaser";
import type { Point } from "../../grid/cell.js";

/**
 * The world point under a pointer, through the topmost camera there that shows one of the layers, else the main one.
 * Phaser's `worldX` goes stale when the camera moves, and its `getWorldPoint` is wrong until the next render.
 */
export function pointUnder(
  pointer: Phaser.Input.Pointer,
  { sys: { cameras } }: Phaser.Scene,
  layers: readonly Displayed[],
): Point {
  const showsMap = ({ id }: Phaser.Cameras.Scene2D.Camera): boolean => layers.some((layer) => !isIgnored(layer, id));
  const camera = cameras.getCamerasBelowPointer(pointer).find(showsMap) ?? cameras.main;
  const { rotation } = camera as unknown as { rotation: number };
  const pivotX = camera.width * camera.originX;
  const pivotY = camera.height * camera.originY;
  const x = pointer.x - camera.x - pivotX;
  const y = pointer.y - camera.y - pivotY;
  const [cos, sin] = [Math.cos(rotation), Math.sin(rotation)];
  return {
    x: camera.scrollX + pivotX + (x * cos + y * sin) / camera.zoomX,
    y: camera.scrollY + pivotY + (y * cos - x * sin) / camera.zoomY,
  };
}

/** A game object, a Container, a Layer or the scene's display list. */
interface Displayed {
  readonly cameraFilter?: number;
  readonly parentContainer?: object | null;
  readonly displayList?: object | null;
}

/** Whether a camera ignores a game object, or a Container or Layer that holds it. */
function isIgnored({ cameraFilter = 0, parentContainer, displayList }: Displayed, cameraId: number): boolean {
  const parent = parentContainer ?? displayList;
  return (cameraFilter & cameraId) !== 0 || (Boolean(parent) && isIgnored(parent!, cameraId));
}
