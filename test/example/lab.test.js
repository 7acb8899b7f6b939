import { describe, expect, test } from "vitest";
import { PRESETS } from "../../example-game/lab/presets.js";
import { DESKTOP, PHONE, useSite } from "./site.js";

const open = useSite("lab/");
const [COLS, ROWS] = [20, 12];

/** The lab, with a preset loaded. */
async function openLab(preset, device = DESKTOP) {
  const page = await open("lab/", device);
  await page.getByLabel("Preset").selectOption({ label: preset });
  const canvas = page.locator(".board canvas").first();
  const nextFrame = () => page.evaluate(() => new Promise(requestAnimationFrame));
  return {
    page,
    canvas,
    press: (name) => page.getByRole("button", { name }).click(),

    /** What is written under each map. */
    async numbers() {
      await nextFrame();
      const [breadthFirst, dijkstra, greedy, aStar, cosine] = await page.locator(".board").evaluateAll((boards) =>
        boards.map((board) => {
          const text = (name) => board.querySelector(`.${name}`).textContent;
          const [cost, expanded, visits] = ["cost", "expanded", "visits"].map(
            (name) => Number(text(name)) || text(name),
          );
          return { cost, expanded, visits, verdict: text("verdict") };
        }),
      );
      return { breadthFirst, dijkstra, greedy, aStar, cosine };
    },

    async pointOf([col, row]) {
      const { x, y, width, height } = await canvas.boundingBox();
      return { x: x + ((col + 0.5) / COLS) * width, y: y + ((row + 0.5) / ROWS) * height };
    },
  };
}

/** Each way of pressing on one cell and letting go on another in the same column. */
const HANDS = {
  async mouse(lab, from, to) {
    const { mouse } = lab.page;
    await mouse.move(...Object.values(await lab.pointOf(from)));
    await mouse.down();
    await mouse.move(...Object.values(await lab.pointOf(to)));
    await mouse.up();
  },

  async finger(lab, from, to) {
    const session = await lab.page.context().newCDPSession(lab.page);
    const touch = (type, ...touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
    await touch("touchStart", await lab.pointOf(from));
    await touch("touchMove", await lab.pointOf(to));
    await touch("touchEnd");
  },

  async keyboard({ canvas, page: { keyboard } }, [col, row], [, toRow]) {
    const repeat = async (key, times) => {
      for (let time = 0; time < times; time++) await keyboard.press(key);
    };
    await canvas.focus();
    await repeat("ArrowLeft", COLS);
    await repeat("ArrowUp", ROWS);
    await repeat("ArrowRight", col);
    await repeat("ArrowDown", row);
    if (toRow === row) return keyboard.press("Space");
    await keyboard.down("Shift");
    await repeat(toRow > row ? "ArrowDown" : "ArrowUp", Math.abs(toRow - row));
    await keyboard.up("Shift");
  },
};

// On this 4-way map the start is at 2, 6 and the goal at 17, 6. The way round the mountain is along row 2.
const MOUNTAIN = "The mountain that fools breadth-first";

test.each(Object.keys(HANDS))("the %s paints, drags the start and the goal, and adds a goal", async (hand) => {
  const lab = await openLab(MOUNTAIN, hand === "finger" ? PHONE : DESKTOP);
  const stroke = (from, to = from) => HANDS[hand](lab, from, to);
  const cost = async () => (await lab.numbers()).aStar.cost;
  expect(await cost()).toBe(23);

  await stroke([2, 6], [2, 2]);
  expect(await cost()).toBe(19);
  await stroke([17, 6], [17, 2]);
  expect(await cost()).toBe(15);

  await lab.press("River");
  await stroke([4, 0], [4, 11]);
  expect(await cost()).toBe(19);
  await lab.press("Glacier");
  await stroke([16, 11], [16, 0]);
  expect(await cost()).toBe("no route");

  await lab.press("Goal");
  await stroke([0, 0]);
  expect(await cost()).toBe(4);
  expect(await lab.page.getByRole("status").textContent()).toBe("Column 0, row 0: plains, searched, G 4.0, H 0.0");
  await stroke([0, 0]);
  expect(await cost()).toBe("no route");
});

test("a finger that holds nothing scrolls the page", async () => {
  const lab = await openLab(MOUNTAIN, PHONE);
  const before = await lab.numbers();
  await HANDS.finger(lab, [10, 11], [10, 0]);
  await lab.page.waitForFunction(() => document.querySelector("main").scrollTop > 0);
  expect(await lab.numbers()).toEqual(before);
});

test("a step searches one cell, an edit keeps the place, and playing ends with the same numbers", async () => {
  const lab = await openLab(MOUNTAIN);
  const finished = await lab.numbers();
  const searched = async () => Object.values(await lab.numbers()).map(({ expanded }) => expanded);

  await lab.press("Rewind");
  await lab.press("Step");
  for (const numbers of Object.values(await lab.numbers())) expect(numbers).toMatchObject({ cost: "…", expanded: 1 });
  await lab.press("Step");
  await lab.press("Step");
  await lab.press("Plains");
  await HANDS.mouse(lab, [2, 5], [2, 5]);
  expect(await searched()).toEqual([3, 3, 3, 3, 3]);
  expect(await lab.page.getByRole("status").textContent()).toMatch(/^Column 2, row 5: plains, .*G 1\.0/);

  await lab.page.getByLabel("Pace").fill("1");
  await lab.press("Play");
  await lab.press("Pause");
  expect((await lab.numbers()).dijkstra.cost).toBe("…");
  await lab.page.getByLabel("Pace").fill("8");
  await lab.press("Play");
  await lab.page.getByRole("button", { name: "Play" }).waitFor();
  expect(await lab.numbers()).toEqual(finished);
});

test("the moves, the heuristic and W change the searches", async () => {
  const lab = await openLab("The cosine term misleads");
  const { page } = lab;
  await page.getByLabel("W", { exact: true }).fill("0");
  const { aStar, cosine } = await lab.numbers();
  expect(cosine).toEqual(aStar);
  await page.getByLabel("Heuristic").selectOption("octile");
  expect((await lab.numbers()).aStar.expanded).toBeLessThan(aStar.expanded);
  await page.getByLabel("Moves").selectOption("4-way");
  expect((await lab.numbers()).aStar.cost).toBe(19);
});

describe("each preset makes its point", () => {
  /** The searches that miss the cheapest route, and a pair of which the first searches far fewer cells. */
  const POINTS = {
    "Across the valley": [["breadthFirst", "greedy", "cosine"], "aStar", "dijkstra"],
    "The trap that fools greedy": [["greedy"], "aStar", "dijkstra"],
    [MOUNTAIN]: [["breadthFirst", "greedy"], "aStar", "dijkstra"],
    "The nearest goal is not the cheapest": [["breadthFirst", "greedy"], "aStar", "dijkstra"],
    "The cosine term saves cells": [["breadthFirst", "greedy"], "cosine", "aStar"],
    "The cosine term misleads": [["breadthFirst", "greedy", "cosine"], "cosine", "aStar"],
  };

  test.each(PRESETS.map(({ title }) => title))("%s", async (title) => {
    const [fooled, thrifty, thorough] = POINTS[title];
    const numbers = await (await openLab(title)).numbers();
    for (const [name, { cost, verdict }] of Object.entries(numbers)) {
      expect(cost > numbers.dijkstra.cost, name).toBe(fooled.includes(name));
      expect(verdict, name).toMatch(fooled.includes(name) ? /^\+[\d.]+%$/ : /^best$/);
    }
    expect(numbers[thrifty].expanded).toBeLessThan(0.8 * numbers[thorough].expanded);
  });
});
