/**
 * One value for the whole process. The launcher, the routes and each hot reload load their own copy of a module,
 * and only `globalThis` is common to them.
 */
export function once<T>(name: string, create: () => T): () => T {
  const key = Symbol.for(`holdfast.${name}`);
  const shared = globalThis as Record<symbol, T | undefined>;
  return () => (shared[key] ??= create());
}
