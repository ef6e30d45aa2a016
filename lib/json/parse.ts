const maxDepth = 100;

/**
 * `JSON.parse` for text from outside. It refuses nesting that would overflow the stack of whatever reads it next, and
 * more values than that should have to walk through.
 */
export function parseJson(text: string, maxValues = Infinity): unknown {
  const value: unknown = JSON.parse(text);
  let level = [value];
  for (let depth = 0, values = 0; level.length > 0; depth++) {
    values += level.length;
    if (depth > maxDepth) throw new SyntaxError(`It is nested more than ${maxDepth} levels deep.`);
    if (values > maxValues) throw new SyntaxError(`It has more than ${maxValues.toLocaleString("en")} values.`);
    level = level.flatMap((item) => (typeof item === "object" && item !== null ? Object.values(item) : []));
  }
  return value;
}

export function tryParseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
