/** A rectangle in world pixels, by its top left corner. */
export interface Rectangle {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

/** The rectangle that one thing takes up, as last measured. */
export class Extent implements Rectangle {
  x = NaN;
  y = NaN;
  width = NaN;
  height = NaN;
  private readonly rectangle: Rectangle & { readonly active?: boolean };

  constructor(thing: object) {
    this.rectangle = thing as Rectangle;
  }

  /** Whether the thing has ceased to be. */
  get isGone(): boolean {
    return false;
  }

  /** Measures it again. Returns false if it takes up no room now, as when it is inactive. */
  measure(): boolean {
    const { rectangle } = this;
    this.x = rectangle.x;
    this.y = rectangle.y;
    this.width = rectangle.width;
    this.height = rectangle.height;
    return rectangle.active !== false;
  }
}

/** Things that may come and go, such as a group's. */
export interface Members {
  /** Undefined once the group has ceased to be. */
  list(): readonly object[] | undefined;
}

export function isRectangle(thing: object): boolean {
  const { x, y, width, height } = (thing ?? {}) as Rectangle;
  return [x, y, width, height].every(Number.isFinite) && width >= 0 && height >= 0;
}
