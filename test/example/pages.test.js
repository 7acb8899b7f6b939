import { describe, expect, test } from "vitest";
import { PAGES } from "../../example-game/shell/site-shell.js";
import { DESKTOP, PHONE, useSite } from "./site.js";

const open = useSite();

describe.each(Object.entries({ desktop: DESKTOP, phone: PHONE }))("on a %s", (_name, device) => {
  test("the navigation bar leads to every page, and each fits the screen and logs no error", async () => {
    const page = await open("minimal/", device);
    for (const { title } of PAGES) {
      await page.getByRole("navigation").getByRole("link", { name: title }).click();
      await page.locator("nav [aria-current=page]", { hasText: title }).waitFor();
      await page.locator("canvas").first().waitFor();
      await page.waitForLoadState("networkidle");
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(device.viewport.width);
    }
  });
});
