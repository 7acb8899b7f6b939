import * as Phaser from "phaser";
import type { NavMap, Place, Point } from "phaser-pathfinder";

type Graphics = Phaser.GameObjects.Graphics;

const vectors = (points: Point[]): Phaser.Math.Vector2[] => points.map((point) => new Phaser.Math.Vector2(point));

export function drawRoute(graphics: Graphics, points: Point[], alpha: number): void {
  if (points.length < 2) return;
  const { x, y } = points[points.length - 1];
  graphics.lineStyle(12, 0x141b24, 0.6 * alpha).strokePoints(vectors(points));
  graphics.fillStyle(0x141b24, 0.6 * alpha).fillEllipse(x, y, 40, 26);
  graphics.lineStyle(7, 0xffd166, alpha).strokePoints(vectors(points));
  graphics.fillStyle(0xffd166, alpha).fillEllipse(x, y, 34, 20);
}

/** `nav.outlineOf` gives a diamond or a hexagon, as the map has it. */
export function outlineCell(graphics: Graphics, nav: NavMap, place: Place, color: number): void {
  const corners = vectors(nav.outlineOf(place));
  graphics.fillStyle(color, 0.3).fillPoints(corners, true);
  graphics.lineStyle(4, color).strokePoints(corners, true);
}
