/** Milliseconds until outcomes are handed out if no update comes, as in a scene that is paused or has ended. */
const LONGEST_DELAY = 20;

/**
 * Holds back the outcomes of orders that end as soon as they are given. If their promises settled at once, a loop of
 * awaited orders would run in microtasks for ever, and freeze the page.
 */
export class DelayedOutcomes {
  private waiting: (() => void)[] = [];
  private hasTimer = false;

  add(settle: () => void): void {
    this.waiting.push(settle);
    if (this.hasTimer) return;
    this.hasTimer = true;
    setTimeout(() => {
      this.hasTimer = false;
      this.flush();
    }, LONGEST_DELAY);
  }

  promise<T>(outcome: T): Promise<T> {
    return new Promise((resolve) => this.add(() => resolve(outcome)));
  }

  flush(): void {
    if (this.waiting.length > 0) for (const settle of this.waiting.splice(0)) settle();
  }
}
