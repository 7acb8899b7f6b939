/** Remembers which cells were edited lately, so that readers catch up when they need to and the grid holds no listeners. */
export class EditLog {
  /** Grows with every edit. */
  version = 0;
  private ids: number[] = [];
  private readonly capacity: number;

  /** Past a sixteenth of the cells, reading them all again is quicker than replaying edits. */
  constructor(cells: number) {
    this.capacity = Math.max(1024, cells >> 4);
  }

  record(id: number): void {
    if (this.ids.length >= 2 * this.capacity) this.ids = this.ids.slice(this.capacity);
    this.ids.push(id);
    this.version++;
  }

  recordEverything(): void {
    this.ids = [];
    this.version++;
  }

  /** The ids edited after `version`, repeats included; undefined when any cell may have changed. */
  since(version: number): number[] | undefined {
    const missed = this.version - version;
    return missed <= this.ids.length ? this.ids.slice(this.ids.length - missed) : undefined;
  }
}
