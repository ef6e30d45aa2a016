import { isObject } from "@/lib/json/parse";

const formats: Record<string, string> = {
  email: "billing@example.com",
  date: "2030-01-31",
  "date-time": "2030-01-31T12:00:00Z",
  uri: "https://example.com/",
  uuid: "00000000-0000-4000-8000-000000000000",
};

/** Makes up a value for the common JSON Schema keywords. The budget bounds recursive and enormous schemas. */
export function exampleOf(root: Record<string, unknown>): unknown {
  let budget = 500;

  function given(value: unknown): unknown {
    budget -= JSON.stringify(value ?? null).length / 100;
    return value;
  }

  function example(schema: unknown, name: string, depth: number): unknown {
    if (!isObject(schema) || budget-- <= 0 || depth > 12) return null;
    if ("const" in schema) return given(schema.const);
    if (Array.isArray(schema.enum)) return given(schema.enum[0]);
    const choices = schema.anyOf ?? schema.oneOf ?? schema.allOf;
    if (Array.isArray(choices)) return example(choices[0], name, depth + 1);
    if (typeof schema.$ref === "string") return example(resolve(root, schema.$ref), name, depth + 1);
    const bound = (keyword: string, otherwise: number): number => Number(schema[keyword] ?? otherwise);

    switch ([schema.type].flat()[0] ?? (schema.items ? "array" : "object")) {
      case "string": {
        const text = formats[String(schema.format)] ?? `Simulated ${name}`;
        return text.padEnd(Math.min(bound("minLength", 0), 1000), ".").slice(0, bound("maxLength", 1000));
      }
      case "integer":
      case "number":
        return Math.min(
          Math.max(42, bound("minimum", 0), bound("exclusiveMinimum", 0) + 1),
          bound("maximum", Infinity),
          bound("exclusiveMaximum", Infinity) - 1,
        );
      case "boolean":
        return true;
      case "array": {
        const length = Math.min(bound("minItems", 1) || 1, bound("maxItems", 50), 50);
        return Array.from({ length: depth > 6 ? 0 : length }, () => example(schema.items, name, depth + 1));
      }
      case "object": {
        const required = Array.isArray(schema.required) ? schema.required.map((key) => [key, { type: "string" }]) : [];
        const properties = { ...Object.fromEntries(required), ...(isObject(schema.properties) && schema.properties) };
        budget -= Object.keys(properties).join().length / 100;
        return Object.fromEntries(
          Object.entries(properties).map(([key, value]) => [key, example(value, key, depth + 1)]),
        );
      }
      default:
        return null;
    }
  }

  return example(root, "answer", 0);
}

function resolve(root: unknown, pointer: string): unknown {
  return pointer
    .split("/")
    .slice(1)
    .reduce((node, key) => (isObject(node) ? node[key] : undefined), root);
}
