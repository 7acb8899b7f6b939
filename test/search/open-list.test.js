import fc from "fast-check";
import { expect, test } from "vitest";
import { MinHeap } from "../../plugin/search/heap.js";
import { OpenList } from "../../plugin/search/open-list.js";

/** A number pushes that key, and null pops. */
const script = (key) => fc.array(fc.option(key, { freq: 3 }), { maxLength: 1500, size: "max" });

function expectSorted(queue, steps, keyFor) {
  const keys = [];
  const waiting = new Set();
  let last = 0;
  for (const step of [...steps, ...steps.map(() => null)]) {
    if (step !== null) {
      waiting.add(keys.length);
      queue.push(keys.length, keyFor(step, last));
      keys.push(keyFor(step, last));
    } else if (waiting.size > 0) {
      last = Math.min(...Array.from(waiting, (id) => keys[id]));
      const id = queue.pop();
      if (keys[id] !== last || !waiting.delete(id)) expect.unreachable(`Got key ${keys[id]} in place of ${last}.`);
    }
  }
  expect(queue.size).toBe(0);
}

test("the heap always gives its lowest key", () => {
  const check = (steps) => expectSorted(new MinHeap(), steps, (key) => key);
  fc.assert(fc.property(script(fc.double({ noNaN: true, min: 1, max: 1e9 })), check), { seed: 1, numRuns: 20 });
});

test("the open list always gives its lowest key, with many ties or few, and can be used again", () => {
  const list = new OpenList();
  const check = (steps) => {
    list.push(0, 5);
    list.clear(0);
    expectSorted(list, steps, (rise, last) => last + rise / 8);
  };
  fc.assert(fc.property(script(fc.oneof(fc.nat(4), fc.nat(1e5))), check), { seed: 1, numRuns: 20 });
});
