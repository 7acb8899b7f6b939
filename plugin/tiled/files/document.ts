import { show } from "../../grid/misuse.js";
import { checkStructure, TOO_DEEP } from "../json/structure.js";
import { type Fields, jsonOfXml } from "./tmx.js";

/** A file's content. A `Response` lets `fetch` itself do the reading. */
export type FileContent = Uint8Array | ArrayBuffer | string | Response;

export type DocumentKind = "map" | "tileset" | "template" | "project";

const MAX_MEGABYTES = 256;
/** What a parser makes of this many elements or objects, or of this many plain values, fits in a heap of 512 MB. */
const MAX_PARTS = 500_000;
const MAX_JSON_VALUES = 20_000_000;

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

  const isXml = text.startsWith("<");
  checkCount(text, isXml ? "<" : "{", MAX_PARTS, isXml ? "tags" : "objects");
  if (!isXml) checkCount(text, ",", MAX_JSON_VALUES, "values");

  let fields: Fields;
  try {
    fields = isXml ? jsonOfXml(text) : (JSON.parse(text) as Fields);
  } catch (cause) {
    // The XML parser is recursive, and overflows the stack.
    if (cause instanceof RangeError) throw new Error(TOO_DEEP, { cause });
    throw new Error(`it is cut short or damaged: ${(cause as Error).message.split("\n")[0]}`, { cause });
  }
  const found = kindOf(fields);
  if (found === "world") {
    throw new Error(`it is not a Tiled ${kind} but a world, which only lists maps. Load each of those by itself`);
  }
  if (found !== kind) throw new Error(found ? `it is a Tiled ${found}, not a ${kind}` : `it is not a Tiled ${kind}`);
  return checkStructure(fields);
}

/** Old JSON has no `type`, so the content decides. */
function kindOf(fields: Fields): DocumentKind | "world" | undefined {
  if (Array.isArray(fields.layers)) return fields.orientation ? "map" : undefined;
  if (fields.object) return "template";
  if (fields.type === "world" || Array.isArray(fields.maps ?? fields.patterns)) return "world";
  if (Array.isArray(fields.propertyTypes ?? fields.folders)) return "project";
  return fields.tilewidth && (fields.image || fields.tiles || fields.type === "tileset") ? "tileset" : undefined;
}

/** Counts a sign that each part of a file has one of, so as to refuse the file before it is parsed. */
function checkCount(text: string, sign: string, limit: number, parts: string): void {
  if (text.length <= limit) return;
  for (let at = text.indexOf(sign), count = 0; at >= 0; at = text.indexOf(sign, at + 1)) {
    if (++count <= limit) continue;
    throw new Error(
      `it is past the limit of ${limit} ${parts}. Choose a compressed Tile Layer Format in Tiled, or split the map`,
    );
  }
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
