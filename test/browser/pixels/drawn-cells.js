import { expect } from "vitest";
import { layoutOf } from "../../../plugin/scene/tilemap/layout.js";
import { centerOf } from "../../../plugin/movement/kinds/projection.js";
import { TilemapProjection } from "../../../plugin/scene/tilemap/projection.js";
import { cellOf, colourOfTile, COLS, ROWS } from "../../fixtures/drawn-maps.js";
import { boxOf, drawFrame, forEachDrawnPixel } from "../../support/pictures.js";

export const DRAWN = "/test/fixtures/drawn/";
export const VIEW = { width: 520, height: 520, transparent: true };

export { centerOf };

export const projectionOf = (map) => new TilemapProjection(map, layoutOf(map));

/** Runs a check on a map that is in the middle of the view, and takes the map away again. */
export function withMap({ scene }, key, createLayers, check) {
  const map = scene.make.tilemap({ key });
  scene.cameras.main.setScroll(-220, -130).setZoom(1);
  try {
    return check(map, createLayers(map));
  } finally {
    map.destroy();
  }
}

/** Moves and stretches the layers of a map as one. In WebGL, Phaser draws turned tiles well only at an even scale. */
export function transform(layers, { flips } = {}) {
  const [scaleX, scaleY] = [1.5, flips ? 1.5 : 2];
  for (const layer of layers) layer.setScale(scaleX, scaleY).setPosition(layer.x * scaleX - 47, layer.y * scaleY + 9);
}

/**
 * Draws a frame of a map from drawn/. Every pixel of a tile must pick that tile's cell, and the middle of the tile
 * must be the cell's centre. The slack is in world pixels, for edges that the art or the renderer rounds.
 */
export function expectCellsOnTiles(game, projection, fixture, usualSlack) {
  const slack = fixture.rough ? 2 * usualSlack : usualSlack;
  const picture = drawFrame(game);
  const camera = game.scene.cameras.main;
  const pixelsByColour = new Map(Array.from({ length: COLS * ROWS }, (_, n) => [colourOfTile(n).join(), []]));
  forEachDrawnPixel(picture, (x, y, colour) =>
    pixelsByColour.get(colour.join())?.push(camera.getWorldPoint(x + 0.5, y + 0.5)),
  );

  for (const [n, pixels] of [...pixelsByColour.values()].entries()) {
    const cell = cellOf(fixture, n);
    const center = centerOf(projection, cell);
    const picks = ({ x, y }) => {
      const pull = slack / Math.max(slack, Math.hypot(center.x - x, center.y - y));
      const { col, row } = projection.cellAt(x + (center.x - x) * pull, y + (center.y - y) * pull);
      return col === cell.col && row === cell.row;
    };
    const name = `cell ${cell.col}, ${cell.row}`;
    expect(pixels.length, name).toBeGreaterThan(100);
    expect(pixels.filter((pixel) => !picks(pixel)).length, `wrong picks in ${name}`).toBe(0);

    const { left, top, right, bottom } = boxOf(pixels);
    expect(Math.abs((left + right) / 2 - center.x), `x of ${name}`).toBeLessThanOrEqual(slack);
    expect(Math.abs((top + bottom) / 2 - center.y), `y of ${name}`).toBeLessThanOrEqual(slack);
  }
}
