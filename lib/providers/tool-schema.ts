import { isObject } from "@/lib/json/parse";

type Schema = Record<string, unknown>;

const choices = ["oneOf", "anyOf", "allOf"];
const holdSchemas = [...choices, "items", "prefixItems", "additionalProperties"];
const holdSchemasByName = ["properties", "$defs", "definitions"];

/**
 * A tool's schema in a form that no provider refuses, since one refusal fails the whole request. It may allow more than
 * the original, which is what the arguments are checked against.
 */
export function offeredSchema(schema: Schema): Schema {
  const { oneOf, anyOf, allOf, not, enum: values, ...rest } = schema;
  const branches = [oneOf, anyOf, allOf].flat().filter(isObject);
  const properties = Object.assign({}, ...[...branches, schema].map((part) => part.properties));
  // The model still learns the rule, in words.
  const rule = branches.length > 0 && `The arguments must also satisfy: ${JSON.stringify({ oneOf, anyOf, allOf })}`;
  const description = rule && { description: [schema.description, rule].filter(Boolean).join(" ") };
  return completed({ ...rest, ...description, type: "object", properties }) as Schema;
}

/** Gives each object its `properties` and each array its `items`. */
function completed(schema: unknown): unknown {
  if (Array.isArray(schema)) return schema.map(completed);
  if (!isObject(schema)) return schema;
  const types = [schema.type].flat();
  const result: Schema = { ...schema };
  if (types.includes("object")) result.properties ??= {};
  if (types.includes("array")) result.items ??= {};
  for (const keyword of holdSchemas) if (keyword in result) result[keyword] = completed(result[keyword]);
  for (const keyword of holdSchemasByName) {
    const byName = result[keyword];
    if (isObject(byName))
      result[keyword] = Object.fromEntries(Object.entries(byName).map(([name, inner]) => [name, completed(inner)]));
  }
  return result;
}
