/** Work that can be done a slice at a time. */
export interface Job {
  /** How far it has to go, in cells: a guess at its size. */
  readonly distance: number;
  /** Does about this many cells of work. Returns true when it has finished. */
  work(cells: number): boolean;
  /** Hands back any memory that it holds. The next `work` may have to start again. */
  release(): void;
}

/** The cells of work between two looks at the clock. */
const SLICE = 256;
/** All that a job gets to prove itself short. */
const TRIAL = 512;
/** A job that has further to go is taken to be long without a try. */
export const NEAR = 64;
/** A search holds 17 bytes a cell while it runs, so only this many long ones run side by side. */
const MAX_RUNNING = 3;
/** Most long jobs end within one turn, so that one search's memory serves them all and stays in the cache. */
const SLICES_PER_TURN = 16;

/** Shares a few milliseconds a frame between a scene's searches: short ones first, long ones in turn. */
export class FrameBudget {
  /** Milliseconds a frame. */
  limit = 2;
  /** Milliseconds used in this frame. */
  private spent = 0;
  private readonly prepare: (cells: number) => boolean;
  private readonly untried = new Set<Job>();
  private readonly waiting = new Set<Job>();
  /** The first has the turn. */
  private readonly running: Job[] = [];
  private slicesUsed = 0;
  /** Jobs that nobody waits for. They run one at a time, when there is no other. */
  private readonly spare = new Set<Job>();

  /** `prepare` does a slice of background work, and returns true when there is no more. */
  constructor(prepare: (cells: number) => boolean) {
    this.prepare = prepare;
  }

  private get isIdle(): boolean {
    return this.untried.size + this.waiting.size + this.running.length === 0;
  }

  add(job: Job): void {
    (job.distance <= NEAR ? this.untried : this.waiting).add(job);
  }

  addSpare(job: Job): void {
    this.spare.add(job);
  }

  cancel(job: Job): void {
    this.spare.delete(job);
    this.untried.delete(job);
    this.waiting.delete(job);
    if (this.running.includes(job)) this.running.splice(this.running.indexOf(job), 1);
    job.release();
  }

  /** Gives each new job that may be short one trial, nearest first. With `insist`, at least one of them. */
  runShortJobs(insist = false): void {
    if (this.untried.size === 0 || (this.spent >= this.limit && !insist)) return;
    const start = performance.now() - this.spent;
    for (const job of [...this.untried].sort((a, b) => a.distance - b.distance)) {
      this.untried.delete(job);
      if (!job.work(TRIAL)) this.keep(job);
      this.spent = performance.now() - start;
      if (this.spent >= this.limit) return;
    }
  }

  /** Starts a frame, before the agents move. Long jobs get half of it, which leaves time for what `update` asks. */
  runEarlyJobs(): void {
    this.spent = 0;
    this.runShortJobs();
    if (!this.isIdle && this.spent < this.limit / 2) this.repeat(this.runSlice, this.limit / 2);
  }

  /** Ends a frame. Short and long jobs get a slice at least, so that neither starves. Background work gets the rest. */
  runLateJobs(): void {
    this.runShortJobs(true);
    if (!this.isIdle) this.repeat(this.runSlice, this.limit);
    if (this.spent < this.limit) this.repeat(this.runSpareSlice, this.limit);
  }

  /** Calls `slice` until it returns true or the frame has used `limit`, and at least once. */
  private repeat(slice: () => boolean, limit: number): void {
    const start = performance.now() - this.spent;
    let finished: boolean;
    do {
      finished = slice();
      this.spent = performance.now() - start;
    } while (!finished && this.spent < limit);
  }

  private keep(job: Job): void {
    if (this.running.length < MAX_RUNNING) {
      this.running.push(job);
    } else {
      job.release();
      this.waiting.add(job);
    }
  }

  private readonly runSpareSlice = (): boolean => {
    const { spare } = this;
    if (spare.size > 0) {
      const [job] = spare;
      if (job.work(SLICE)) spare.delete(job);
    }
    return this.prepare(SLICE) && spare.size === 0;
  };

  private readonly runSlice = (): boolean => {
    const { running } = this;
    const queue = this.waiting.size > 0 ? this.waiting : this.untried;
    for (const next of queue) {
      if (running.length >= MAX_RUNNING) break;
      queue.delete(next);
      running.push(next);
    }
    const job = running.shift()!;
    const isDone = job.work(SLICE);
    const keepsTurn = !isDone && ++this.slicesUsed < SLICES_PER_TURN;
    if (!keepsTurn) this.slicesUsed = 0;
    if (!isDone) running.splice(keepsTurn ? 0 : running.length, 0, job);
    return this.isIdle;
  };
}
