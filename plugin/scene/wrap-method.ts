export type Method = (this: unknown, ...args: never[]) => unknown;

/**
 * Puts a wrapper in place of one object's method, never its class's. Returns the way to take it off. With `isHot` that
 * leaves the method as an own property, since deleting one slows every later use of the object.
 */
export function wrapMethod(
  target: object,
  name: string,
  wrap: (original: Method) => Method,
  isHot = false,
): () => void {
  const own = Object.getOwnPropertyDescriptor(target, name);
  const methods = target as Record<string, Method>;
  const original = methods[name];
  const wrapper = wrap(original);
  Object.defineProperty(target, name, { value: wrapper, writable: true, configurable: true });
  return () => {
    // If someone has since wrapped the wrapper, it stays in their chain.
    if (methods[name] !== wrapper) return;
    if (own) Object.defineProperty(target, name, own);
    else if (isHot) methods[name] = original;
    else delete methods[name];
  };
}
