type Method = (this: unknown, ...args: never[]) => unknown;

/** Puts a wrapper in place of one object's method, never its class's. Returns the way to take it off. */
export function wrapMethod(target: object, name: string, wrap: (original: Method) => Method): () => void {
  const own = Object.getOwnPropertyDescriptor(target, name);
  const methods = target as Record<string, Method>;
  const wrapper = wrap(methods[name]);
  Object.defineProperty(target, name, { value: wrapper, writable: true, configurable: true });
  return () => {
    // If someone has since wrapped the wrapper, it stays in their chain.
    if (methods[name] !== wrapper) return;
    if (own) Object.defineProperty(target, name, own);
    else delete methods[name];
  };
}
