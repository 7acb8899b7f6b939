import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

/** A temporary folder outside the checkout. */
export class Workspace {
  path = realpathSync(mkdtempSync(join(tmpdir(), "phaser-pathfinder-")));

  /** `files` gives each file's content by its path within `folder`. */
  write(files, folder = "") {
    for (const [name, content] of Object.entries(files)) {
      mkdirSync(dirname(join(this.path, folder, name)), { recursive: true });
      writeFileSync(join(this.path, folder, name), content);
    }
    return this;
  }

  remove() {
    rmSync(this.path, { recursive: true, force: true });
  }
}

/** Runs a shell command, with the checkout's own tools on the PATH that npm gave this process. */
export function attempt(command, cwd = ROOT) {
  const env = { ...process.env, NO_COLOR: "1", NODE_ENV: undefined };
  const { status, stdout, stderr } = spawnSync(command, { cwd, env, shell: true, encoding: "utf8" });
  return { status, stdout, output: stdout + stderr };
}

/** Returns what the command prints, and throws with it if the command fails. */
export function run(command, cwd) {
  const { status, stdout, output } = attempt(command, cwd);
  if (status !== 0) throw new Error(`${command} failed:\n${output}`);
  return stdout;
}
