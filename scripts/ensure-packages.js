// Runs before `npm start`, `npm test` and the benchmarks, so that each works on a fresh clone. Needs only Node.
import { execSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";

const root = new URL("../", import.meta.url);
const { dependencies, devDependencies } = JSON.parse(readFileSync(new URL("package.json", root), "utf8"));
const isInstalled = (name) => existsSync(new URL(`node_modules/${name}/package.json`, root));

if (!Object.keys({ ...dependencies, ...devDependencies }).every(isInstalled)) {
  console.log("Some packages are missing. Installing them with npm ci.");
  execSync("npm ci --include=dev --ignore-scripts --no-audit --no-fund", { cwd: root, stdio: "inherit" });
}
