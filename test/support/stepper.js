/** A game whose clock moves only when it is stepped. A subclass has `step(frames, fps)`. */
export class Stepper {
  /** Steps until `isDone()` holds, and returns the seconds that took. Throws after `limit` seconds of game time. */
  stepUntil(isDone, { fps = 60, limit = 60 } = {}) {
    let frames = 0;
    for (; !isDone(); frames++) {
      if (frames > limit * fps) throw new Error(`Still waiting after ${limit} s of game time for ${isDone}`);
      this.step(1, fps);
    }
    return frames / fps;
  }

  /** Steps until the promise settles, and returns what it gives. */
  async settle(promise, { fps = 60, limit = 60 } = {}) {
    let settled = false;
    const mark = () => (settled = true);
    promise.then(mark, mark);
    for (let frames = 0; frames <= limit * fps; frames++) {
      await Promise.resolve();
      if (settled) return promise;
      this.step(1, fps);
    }
    throw new Error(`The promise is still pending after ${limit} s of game time`);
  }
}
