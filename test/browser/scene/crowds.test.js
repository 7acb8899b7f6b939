import { describe, expect, test } from "vitest";
import { openRows } from "../../support/tilemaps.js";
import { cell, logOf, startLevel } from "./level.js";

describe("chase", () => {
  test("with keepFollowing rests near the target and sets off again", async () => {
    const { game, nav, agentAt, spriteAt } = await startLevel(openRows(12, 1));
    const [dog, owner] = [agentAt(cell(0, 0)), spriteAt(cell(4, 0))];
    const log = logOf(dog, ["start", "end"]);
    const chase = dog.chase(owner, { within: 2, keepFollowing: true });
    game.step(90);
    expect([dog.cell.col, dog.isMoving]).toEqual([2, false]);
    owner.copyPosition(nav.centerOf(cell(9, 0)));
    game.step(90);
    expect([dog.cell.col, dog.isMoving]).toEqual([7, false]);
    expect(log).toEqual(["start", "end arrived", "start", "end arrived"]);
    owner.destroy();
    expect(await game.settle(chase)).toBe("unreachable");
  });
});
