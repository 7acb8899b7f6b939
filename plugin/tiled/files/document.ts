import { show } from "../../grid/misuse.js";
import { type Fields, jsonOfXml } from "./tmx.js";

/** A file's content. A `Response` lets `fetch` itself do the reading. */
export type FileContent = Uint8Array | ArrayBuffer | string | Response;

export type DocumentKind = "map" | "tileset" | "template";

const MAX_MEGABYTES = 256;

/** Names the file, so that no caller further out names another. */
export class TiledFileError extends Error {
  override readonly name = "TiledFileError";

  constructor(url: string, cause: unknown) {
    const reason = cause instanceof Error ? cause.message : String(cause);
    super(`Cannot load ${show(url.replace(/^(data:.{30}).+/s, "$1…"))}: ${reason.replace(/\.?$/, ".")}`, { cause });
  }
}

/** Does some work, and lays whatever goes wrong at the door of one file. */
export async function blaming<T>(url: string, work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    throw error instanceof TiledFileError ? error : new TiledFileError(url, error);
  }
}

/** Parses XML or JSON, whatever the file's name, and checks that it is of the kind expected. */
export async function parseDocument(content: FileContent, kind: DocumentKind): Promise<Fields> {
  const text = (await textOf(content)).trimStart();
  if (text === "") throw new Error("it is empty");
  if (/^<(?:!doctype html|html|head|body|meta|script)/i.test(text)) {
    throw new Error("it is a web page, which many servers send for a file that is missing. Check the path");
  }
  if (!/^[<{]/.test(text))
    throw new Error(`it is not a Tiled ${kind}: it starts with ${show(text.slice(0, 12))}, not "<" or "{"`);

  let fields: Fields;
  try {
    fields = text.startsWith("<") ? jsonOfXml(text) : (JSON.parse(text) as Fields);
  } catch (cause) {
    throw new Error(`it is cut short or damaged: ${(cause as Error).message.split("\n")[0]}`, { cause });
  }
  const found = kindOf(fields);
  if (found !== kind) throw new Error(found ? `it is a Tiled ${found}, not a ${kind}` : `it is not a Tiled ${kind}`);
  return fields;
}

/** Old JSON has no `type`, so the content decides. */
function kindOf(fields: Fields): DocumentKind | undefined {
  if (Array.isArray(fields.layers)) return fields.orientation ? "map" : undefined;
  if (fields.object) return "template";
  return fields.tilewidth && (fields.image || fields.tiles || fields.type === "tileset") ? "tileset" : undefined;
}

async function textOf(content: FileContent): Promise<string> {
  if (typeof content === "string") return checkSize(content, content.length);
  if (typeof content !== "object" || !content || !("byteLength" in content || "arrayBuffer" in content)) {
    throw new TypeError(`read gave ${show(content)}, but must give the file's bytes or text`);
  }
  if ("ok" in content && !content.ok) throw new Error(`the server answered ${content.status}`);
  const bytes = "arrayBuffer" in content ? await content.arrayBuffer() : content;
  checkSize(bytes, bytes.byteLength);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch (cause) {
    throw new Error("it is not UTF-8 text. If it is a Tiled file, save it again as UTF-8", { cause });
  }
}

function checkSize<T>(content: T, size: number): T {
  if (size > MAX_MEGABYTES * 2 ** 20) {
    throw new Error(`it is past the limit of ${MAX_MEGABYTES} MB. Choose a compressed Tile Layer Format in Tiled`);
  }
  return content;
}
