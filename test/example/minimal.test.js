import { expect, test } from "vitest";
import { Player } from "./player.js";
import { useSite } from "./site.js";

const open = useSite("minimal/");

test("a click walks the sprite to the middle of that cell", async () => {
  const player = new Player(await open("minimal/"));
  await player.page.waitForFunction(() => window.game?.scene.scenes[0]?.sys.isActive());
  const position = ({ children }) => children.list.filter(({ type }) => type === "Sprite").map(({ x, y }) => [x, y]);
  await player.click(4, 9);
  await expect.poll(() => player.read(position), { timeout: 90_000 }).toEqual([[288, 608]]);
});
