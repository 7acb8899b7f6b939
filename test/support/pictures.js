/** The pixels of an image, or of a game's canvas in the frame just stepped. */
export function pixelsOf(source) {
  const context = new OffscreenCanvas(source.width, source.height).getContext("2d");
  context.drawImage(source, 0, 0);
  return context.getImageData(0, 0, source.width, source.height);
}

export async function fetchPixels(url) {
  return pixelsOf(await createImageBitmap(await (await fetch(url)).blob()));
}

/** Steps a game whose config has `transparent: true`, and gives what it drew. */
export function drawFrame(game) {
  game.step(2);
  return pixelsOf(game.game.canvas);
}

/** Calls `visit(x, y, [red, green, blue])` for each pixel that is not clear. */
export function forEachDrawnPixel({ width, data }, visit) {
  for (let at = 0; at < data.length; at += 4) {
    if (data[at + 3] > 127) visit((at / 4) % width, Math.floor(at / 4 / width), data.subarray(at, at + 3));
  }
}

/** The box around points. */
export function boxOf(points) {
  const box = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  for (const { x, y } of points) {
    box.left = Math.min(box.left, x);
    box.top = Math.min(box.top, y);
    box.right = Math.max(box.right, x);
    box.bottom = Math.max(box.bottom, y);
  }
  return box;
}

/** The share of drawn pixels in which two pictures differ, once the clear border of each is cut off. */
export function shareOfDifferentPixels(a, b) {
  const [first, second] = [a, b].map((picture) => {
    const pixels = [];
    forEachDrawnPixel(picture, (x, y, [red, green, blue]) =>
      pixels.push({ x, y, colour: (red << 16) | (green << 8) | blue }),
    );
    const { left, top } = boxOf(pixels);
    return new Map(pixels.map(({ x, y, colour }) => [(y - top) * 65536 + x - left, colour]));
  });
  const places = new Set([...first.keys(), ...second.keys()]);
  return [...places].filter((place) => first.get(place) !== second.get(place)).length / places.size;
}
