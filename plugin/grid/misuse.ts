/** Shows a value in an error message the way a programmer would type it. */
export function show(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value === "function") return "a function";
  if (Array.isArray(value)) return `an array of ${value.length}`;
  if (value instanceof Set) return `a Set of ${value.size}`;
  if (typeof value !== "object" || value === null) return String(value);
  const fields = Object.entries(value).slice(0, 4);
  return `{ ${fields.map(([key, field]) => `${key}: ${typeof field === "object" ? "…" : show(field)}`).join(", ")} }`;
}

export function listOf(values: Iterable<unknown>): string {
  return Array.from(values, show).join(", ") || "none";
}

/** Throws the project's one form of error for a bad argument: what it is, and what it must be. */
export function refuse(name: string, value: unknown, expected: string): never {
  throw new RangeError(`${name} is ${show(value)}, but must be ${expected}.`);
}

export function checkChoice<T>(name: string, value: T, choices: readonly T[]): T {
  return choices.includes(value) ? value : refuse(name, value, `one of ${listOf(choices)}`);
}

export function checkFlag(name: string, value: unknown): boolean {
  if (value === undefined) return false;
  return typeof value === "boolean" ? value : refuse(name, value, "true or false");
}

/** Accepts any number from 0 to Infinity: a cost, a budget or a distance. */
export function checkAmount(name: string, value: unknown): number {
  return typeof value === "number" && value >= 0 ? value : refuse(name, value, "a number from 0 to Infinity");
}

/** Catches misspelt options, which would otherwise be ignored in silence. */
export function checkOptionNames(options: object, known: readonly string[]): void {
  if (typeof options !== "object" || options === null) refuse("options", options, "an object");
  for (const name of Object.keys(options)) {
    if (!known.includes(name)) throw new RangeError(`There is no option ${show(name)} here. Use ${listOf(known)}.`);
  }
}
