/** Two letters or more, so that a Windows drive is not taken for a scheme. */
const SCHEME = /^[a-z][a-z\d+.-]+:/i;
const ABSOLUTE_PATH = /^(?:[a-z]:)?\//i;

/** Where `path` leads when it is written in the file at `base`. `base` is a URL or a file path, and so is the result. */
export function resolvePath(base: string, path: string): string {
  if (SCHEME.test(path)) return path;
  const forward = path.replaceAll("\\", "/");
  if (SCHEME.test(base)) {
    if (/^(?:data|blob):/.test(base)) throw new Error(`it refers to "${path}", but a data or blob URL has no folder`);
    // Tiled writes file names, in which these signs mean nothing.
    return new URL(forward.replace(/[%#?]/g, encodeURIComponent), base).href;
  }
  if (ABSOLUTE_PATH.test(forward)) return forward;

  const parts = base.split(/[\\/]/).slice(0, -1);
  for (const part of forward.split("/")) {
    if (part === ".." && !["", ".", ".."].includes(parts.at(-1) ?? "")) parts.pop();
    else if (part !== ".") parts.push(part);
  }
  return parts.join("/");
}
