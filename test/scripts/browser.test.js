import { delimiter, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { findBrowser } from "../../scripts/browser.js";
import { Workspace } from "../package/workspace.js";

function machineWith(...files) {
  const machine = new Workspace().write(Object.fromEntries(files.map((file) => [file, ""])));
  onTestFinished(() => machine.remove());
  return (path = "") => join(machine.path, path);
}

test("CHROME_PATH comes first, and a wrong one is named", () => {
  const at = machineWith("mine", "bin/chromium");
  expect(findBrowser({ CHROME_PATH: at("mine"), PATH: at("bin") })).toBe(at("mine"));
  expect(() => findBrowser({ CHROME_PATH: at("gone"), PATH: at("bin") })).toThrow(/CHROME_PATH is ".*gone"/);
});

test("a browser is found anywhere on the PATH", () => {
  const at = machineWith("second/chromium");
  expect(findBrowser({ PATH: [at("first"), at("second")].join(delimiter) })).toBe(at("second/chromium"));
});

// On a Mac, its own /Applications would be found first.
test.skipIf(process.platform === "darwin").each([
  ["HOME", "Applications/Google Chrome.app/Contents/MacOS/Google Chrome"],
  ["LOCALAPPDATA", "Google/Chrome/Application/chrome.exe"],
  ["PROGRAMFILES(X86)", "Microsoft/Edge/Application/msedge.exe"],
])("a browser is found under %s, as %s", (variable, file) => {
  const at = machineWith(file);
  expect(findBrowser({ [variable]: at() })).toBe(at(file));
});
