import { Grid, Pathfinder } from "../../plugin/core.js";
import { Crowd } from "../../plugin/crowd/crowd.js";

const FRAME = 1 / 60;

/** Walks a member as an Agent does: from centre to centre at its own speed, carrying leftover time. */
class Walker {
  /** Every cell that it has stepped to, and the number of turns that it was told to wait. */
  trail = [];
  waits = 0;

  constructor(world, { from, speed = 6, givesWay = true, rules }) {
    Object.assign(this, { world, speed, from, finder: new Pathfinder(world.grid, rules) });
    this.member = world.crowd.join(this.finder, from, { givesWay });
  }

  get cell() {
    return this.member.cell;
  }

  get isBusy() {
    return this.step !== undefined || !this.member.isResting;
  }

  moveTo(goal) {
    this.route = this.finder.findPath(this.cell, goal, { closest: true });
    this.follow(this.route);
  }

  follow(way, avoid) {
    this.member.follow(way, avoid);
    this.outcome = "moving";
  }

  update(now) {
    for (let time = FRAME * this.speed; time > 0 && this.isBusy;) {
      if (!this.step && !this.startStep(now)) return;
      const spent = Math.min(time, this.step.cost - this.step.paid);
      time -= spent;
      this.step.paid += spent;
      if (time === 0) return;
      this.step = undefined;
      this.from = this.cell;
      this.member.finishStep();
    }
  }

  startStep(now) {
    const turn = this.member.nextStep(now);
    if (turn === "wait") this.waits++;
    else if (typeof turn !== "string") {
      const step = this.finder.neighbours(this.from).find(({ col, row }) => col === turn.col && row === turn.row);
      if (!step) throw new Error(`Illegal step from ${JSON.stringify(this.from)} to ${JSON.stringify(turn)}`);
      this.step = { ...step, paid: 0 };
      this.trail.push(turn);
    } else if (this.outcome === "moving") this.outcome = turn;
    return this.step !== undefined;
  }

  /** The centre of each of its cells, where neighbours are 1 apart. A link is a jump. */
  centres() {
    const { lattice } = this.world.grid;
    const share = this.step && !this.step.link ? this.step.paid / this.step.cost : 0;
    const targets = this.finder.footprint(this.cell);
    return this.finder.footprint(this.from).map((a, index) => {
      const b = targets[index];
      const between = (axis) => lattice[axis](a.col, a.row) * (1 - share) + lattice[axis](b.col, b.row) * share;
      return { x: between("xOfCell") * lattice.unitX, y: between("yOfCell") * lattice.unitY, walker: this };
    });
  }
}

/** A scenario in play. `options` go to its Grid; a digit in its rows is a cost, and "~" is water. */
export class World {
  time = 0;
  /** The least distance so far between two units' centres, in cells. */
  closest = Infinity;

  constructor({ rows, units }, options) {
    const marks = rows.join("").split("");
    this.grid = new Grid({
      width: rows[0].length,
      height: rows.length,
      costs: marks.map((mark) => ("#~".includes(mark) ? Infinity : Number(mark) || 1)),
      terrain: marks.map((mark) => (mark === "~" ? "water" : undefined)),
      ...options,
    });
    this.crowd = new Crowd(this.grid);
    this.units = units;
    this.walkers = units.map((unit) => new Walker(this, unit));
  }

  /** Gives the scenario's orders, and plays until all are at rest. */
  play(seconds = 240) {
    this.units.forEach(({ to }, index) => to && this.walkers[index].moveTo(to));
    return this.run(seconds);
  }

  run(seconds = 240) {
    for (const end = this.time + seconds; this.time < end && this.isBusy;) {
      this.time += FRAME;
      for (const walker of this.walkers) walker.update(this.time);
      this.closest = Math.min(this.closest, this.leastGap());
    }
    return this;
  }

  get isBusy() {
    return this.walkers.some((walker) => walker.isBusy);
  }

  /** The units that are not on their goal, or at home if they have none. */
  get strays() {
    return this.units.filter(({ from, to = from }, index) => {
      const { cell, isBusy } = this.walkers[index];
      return isBusy || cell.col !== to.col || cell.row !== to.row;
    });
  }

  /** Exact when under 1. */
  leastGap() {
    const points = this.walkers.flatMap((walker) => walker.centres()).sort((a, b) => a.x - b.x);
    let least = Infinity;
    points.forEach((a, index) => {
      for (let b; (b = points[++index]) && b.x - a.x < 1;) {
        if (a.walker !== b.walker) least = Math.min(least, Math.hypot(a.x - b.x, a.y - b.y));
      }
    });
    return least;
  }
}
