import { type Document, isMap, isNode, isScalar, LineCounter, parseDocument } from "yaml";
import { z } from "zod";
import { SetupError } from "../setup-error";
import { likelyMeant, plainErrors, refuse } from "./problems";
import { choices, type Shape, shapeOf } from "./shape";

type Path = PropertyKey[];

/** Words a problem with the value at `path`, with its file and line. */
export type Complain = (path: Path, problem: string) => string;

type Note = (path: Path, problem: string) => void;

const BOOLEANS: Record<string, boolean> = { true: true, yes: true, on: true, false: false, no: false, off: false };

function nodeAt(document: Document, path: Path): unknown {
  const parent = document.getIn(path.slice(0, -1), true);
  const key = isMap(parent) && parent.items.find(({ key }) => isScalar(key) && key.value === path.at(-1))?.key;
  return key || document.getIn(path, true) || (path.length > 0 ? nodeAt(document, path.slice(0, -1)) : undefined);
}

/**
 * YAML guesses a type from how a value looks, and people do not type for that: `1.10` as a model's name, `"120"` as a
 * number, one model without brackets, a section with all its lines commented out. Here the schema decides the type.
 */
function asMeant(document: Document, value: unknown, shape: Shape, path: Path, unknownKey: Note): unknown {
  const as = (type: string): Shape | undefined => choices(shape).find((choice) => choice.type === type);
  const inner = (item: unknown, itemShape: unknown, key: PropertyKey): unknown =>
    asMeant(document, item, (itemShape ?? {}) as Shape, [...path, key], unknownKey);

  if (Array.isArray(value)) return value.map((item, index) => inner(item, as("array")?.items, index));
  if (value === null) return choices(shape).some(({ type }) => type && type !== "null") ? undefined : null;
  if (typeof value === "object") {
    const { properties = {}, additionalProperties } = as("object") ?? {};
    const entries = Object.entries(value).flatMap(([key, item]) => {
      if (Object.hasOwn(properties, key) || additionalProperties !== false) {
        return [[key, inner(item, properties[key] ?? additionalProperties, key)]];
      }
      unknownKey([...path, key], adviceFor(key, Object.keys(properties)));
      return [];
    });
    return Object.fromEntries(entries);
  }
  const node = document.getIn(path, true);
  const text = (isScalar(node) && node.source ? node.source : String(value)).trim();
  if (as("string")) return typeof value === "string" || !as(typeof value) ? text : value;
  if (as("number") || as("integer"))
    return /^\d+(_\d+)*(\.\d+)?$/.test(text) ? Number(text.replaceAll("_", "")) : value;
  if (as("boolean")) return BOOLEANS[text.toLowerCase()] ?? value;
  return as("array") && !/[\s,]/.test(text) ? [text] : value;
}

function adviceFor(key: string, known: string[]): string {
  if (/^api_?key$/i.test(key)) return "is not allowed. Put the key in a variable, and name that variable in apiKeyEnv.";
  const meant = likelyMeant(key, known);
  return `is not a known key. ${meant ? `Did you mean ${meant}?` : `Use one of ${known.join(", ")}.`}`;
}

/** Of a union's alternatives, the one of the right type says most. */
function innermost(issue: z.core.$ZodIssue): z.core.$ZodIssue[] {
  const branch =
    issue.code === "invalid_union" && issue.errors.find((issues) => issues.some(({ path }) => path.length));
  return branch ? branch.flatMap((each) => innermost({ ...each, path: [...issue.path, ...each.path] })) : [issue];
}

export function parseYaml<T>(name: string, text: string, schema: z.ZodType<T>): { data: T; complain: Complain } {
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, prettyErrors: false, merge: true });
  const place = (offset = 0): string => `${name}:${lineCounter.linePos(offset).line}`;
  const [syntax] = document.errors;
  if (syntax) throw new SetupError(`${place(syntax.pos[0])}: this is not valid YAML. ${syntax.message}.`);

  const complain: Complain = (path, problem) => {
    const node = nodeAt(document, path);
    return `${place(isNode(node) ? node.range?.[0] : 0)}: ${z.core.toDotPath(path) || "the file"} ${problem}`;
  };
  const problems: string[] = [];
  const note: Note = (path, problem) => problems.push(complain(path, problem));
  const input = asMeant(document, contentOf(document, name) ?? {}, shapeOf(schema), [], note);
  // A misspelt key is often a missing one too, and is better told as the first.
  refuse(problems);

  const { data, error } = schema.safeParse(input, { error: plainErrors });
  const lead = (message: string): string => (/^(is|must|needs) /.test(message) ? message : `is wrong: ${message}`);
  refuse(error?.issues.flatMap(innermost).map(({ path, message }) => complain(path, `${lead(message)}.`)) ?? []);
  return { data: data as T, complain };
}

function contentOf(document: Document, name: string): unknown {
  try {
    return document.toJS();
  } catch (error) {
    throw new SetupError(`${name}: ${(error as Error).message}.`);
  }
}
