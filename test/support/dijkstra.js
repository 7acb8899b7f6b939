// The rules of movement and Dijkstra's search, written as plainly as can be and sharing no code with the plugin.

export const keyOf = ({ col, row }) => `${col},${row}`;

const AROUND = [-2, -1, 0, 1, 2].flatMap((col) => [-2, -1, 0, 1, 2].map((row) => ({ col, row })));
const near = (a, b) => Math.abs(a - b) < 1e-6;

/** A map and one kind of unit on it. Tests edit `costs`, `shut` and `links` along with the real grid. */
export class Model {
  /** Steps that a thin wall or ledge forbids, as "from>to". */
  shut = new Set();
  /** { from, to, cost, oneWay } */
  links = [];

  constructor({ width, height, costs, origin = { col: 0, row: 0 }, lattice = { kind: "square" } }, rules = {}) {
    this.lattice = lattice;
    this.rules = { diagonal: "no-corner-cutting", diagonalCost: Math.SQRT2, size: 1, ...rules };
    this.cells = Array.from({ length: width * height }, (_, index) => ({
      col: origin.col + (index % width),
      row: origin.row + Math.floor(index / width),
    }));
    this.costs = new Map(this.cells.map((cell, index) => [keyOf(cell), costs[index]]));
  }

  /** In a plane where cells that share an edge are 1 apart. */
  centre({ col, row }) {
    const { kind, axis, index } = this.lattice;
    if (kind === "square") return { x: col, y: row };
    const [along, across] = axis === "y" ? [col, row] : [row, col];
    const shift = (Math.abs(across) % 2 === 1) === (index === "odd") ? 0.5 : 0;
    const [a, b] = kind === "hex" ? [1, Math.sqrt(0.75)] : [Math.SQRT2, Math.SQRT1_2];
    return axis === "y" ? { x: (along + shift) * a, y: across * b } : { x: across * b, y: (along + shift) * a };
  }

  distance(a, b) {
    const [p, q] = [this.centre(a), this.centre(b)];
    return Math.hypot(p.x - q.x, p.y - q.y);
  }

  /** The cells at a distance, on the map or off it. */
  ring(cell, distance) {
    this.rings ??= new Map();
    const key = `${keyOf(cell)}/${distance}`;
    if (!this.rings.has(key)) {
      const cells = AROUND.map(({ col, row }) => ({ col: cell.col + col, row: cell.row + row }));
      this.rings.set(
        key,
        cells.filter((other) => near(this.distance(cell, other), distance)),
      );
    }
    return this.rings.get(key);
  }

  side(from, to) {
    const [p, q] = [this.centre(from), this.centre(to)];
    const word = (change, less, more) => (near(change, 0) ? [] : [change < 0 ? less : more]);
    return [...word(q.y - p.y, "up", "down"), ...word(q.x - p.x, "left", "right")].join("-");
  }

  footprint(cell) {
    const { size } = this.rules;
    if (size === 1) return [cell];
    const { cols = size, rows = size } = size;
    const { kind, axis } = this.lattice;
    const sides = kind === "square" ? ["right", "down"] : ["down-right", axis === "y" ? "down-left" : "up-right"];
    const line = (first, count, side) => {
      const cells = [first];
      while (cells.length < count)
        cells.push(this.ring(cells.at(-1), 1).find((next) => this.side(cells.at(-1), next) === side));
      return cells;
    };
    return line(cell, rows, sides[1]).flatMap((first) => line(first, cols, sides[0]));
  }

  /** `detours` are a query's { avoid, extraCosts }. */
  costAt(cell, { avoid = [], extraCosts = [] } = {}) {
    const covered = this.footprint(cell);
    const isShut = (a, b) => this.shut.has(`${keyOf(a)}>${keyOf(b)}`);
    if (covered.some((a) => covered.some((b) => isShut(a, b) && isShut(b, a)))) return Infinity;
    const extraAt = (key) =>
      avoid.some((other) => keyOf(other) === key)
        ? Infinity
        : extraCosts.reduce((sum, extra) => sum + (keyOf(extra) === key ? extra.cost : 0), 0);
    const keys = covered.map(keyOf);
    return Math.max(...keys.map((key) => this.costs.get(key) ?? Infinity)) + Math.max(...keys.map(extraAt));
  }

  crosses(from, to) {
    if (this.shut.size === 0) return true;
    const after = this.footprint(to);
    return this.footprint(from).every((cell, index) => !this.shut.has(`${keyOf(cell)}>${keyOf(after[index])}`));
  }

  /** [{ to, cost }] */
  stepsFrom(from, detours) {
    const { diagonal, diagonalCost } = this.rules;
    const isOpen = (cell) => this.costAt(cell, detours) < Infinity;
    const steps = [];
    for (const to of this.ring(from, 1)) if (this.crosses(from, to)) steps.push({ to, cost: this.costAt(to, detours) });
    for (const to of diagonal === "never" ? [] : this.ring(from, Math.SQRT2)) {
      const ways = this.ring(from, 1).filter(
        (side) =>
          near(this.distance(side, to), 1) &&
          (diagonal === "always" || isOpen(side)) &&
          this.crosses(from, side) &&
          this.crosses(side, to),
      );
      if (ways.length >= (diagonal === "no-corner-cutting" ? 2 : 1))
        steps.push({ to, cost: diagonalCost * this.costAt(to, detours) });
    }
    for (const link of this.links) {
      if (keyOf(link.from) === keyOf(from) && isOpen(link.to)) steps.push({ to: link.to, cost: link.cost });
      if (keyOf(link.to) === keyOf(from) && !link.oneWay && isOpen(link.from))
        steps.push({ to: link.from, cost: link.cost });
    }
    return steps.filter(({ cost }) => cost < Infinity);
  }

  stepCost(from, to, detours) {
    return Math.min(
      ...this.stepsFrom(from, detours).flatMap((step) => (keyOf(step.to) === keyOf(to) ? [step.cost] : [])),
    );
  }

  /** By key, { cell, cost } for every cell that can be reached. `price` can count steps in place of costs. */
  dijkstra(start, detours, price = (cost) => cost) {
    const settled = new Map();
    const open = this.costs.has(keyOf(start)) ? [{ cell: start, cost: 0 }] : [];
    while (open.length > 0) {
      const best = open.reduce((least, entry, index) => (entry.cost < open[least].cost ? index : least), 0);
      const [{ cell, cost }] = open.splice(best, 1);
      if (settled.has(keyOf(cell))) continue;
      settled.set(keyOf(cell), { cell, cost });
      for (const step of this.stepsFrom(cell, detours)) {
        if (!settled.has(keyOf(step.to))) open.push({ cell: step.to, cost: cost + price(step.cost) });
      }
    }
    return settled;
  }

  /** What `findPath` must answer: { status, cost }, and for "closest" the distance that is left. */
  answer(start, goals, { closest, within = 0, passThrough = [], ...detours } = {}) {
    const shunned = new Set(passThrough.map(keyOf));
    const ends = [...this.dijkstra(start, detours).values()]
      .filter(({ cell }) => cell === start || !this.footprint(cell).some((covered) => shunned.has(keyOf(covered))))
      .map(({ cell, cost }) => ({ cost, distance: Math.min(...goals.map((goal) => this.distance(cell, goal))) }));
    const cheapest = (limit) =>
      Math.min(...ends.filter(({ distance }) => distance <= limit + 1e-9).map(({ cost }) => cost));
    if (cheapest(within) < Infinity) return { status: "found", cost: cheapest(within) };
    if (!closest || ends.length === 0) return { status: "unreachable", cost: Infinity };
    const distance = Math.min(...ends.map((end) => end.distance));
    return { status: "closest", cost: cheapest(distance), distance };
  }
}
