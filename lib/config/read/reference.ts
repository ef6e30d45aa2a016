import { sectionsSchema } from "../sections";
import { settingsSchema } from "../settings";
import { choices, type Shape, shapeOf } from "./shape";

const code = (value: unknown): string => `\`${typeof value === "string" ? value : JSON.stringify(value)}\``;

function defaultOf(shape: Shape, required: boolean): string {
  if (required) return "required";
  return shape.default === undefined || /^(\[\]|\{\})$/.test(JSON.stringify(shape.default)) ? "" : code(shape.default);
}

function rowsOf(shape: Shape, prefix = ""): string[] {
  return choices(shape).flatMap(({ items, properties = {}, required = [] }) => {
    if (items) return rowsOf(items as Shape, prefix.replace(/\.$/, "[]."));
    return Object.entries(properties as Record<string, Shape>).flatMap(([key, value]) => {
      const meaning = [value.description, value.enum && `One of ${value.enum.map(code).join(", ")}.`];
      const cells = [code(prefix + key), defaultOf(value, required.includes(key)), meaning.filter(Boolean).join(" ")];
      return [
        `| ${cells.map((cell) => cell.replace(/[|<]/g, "\\$&")).join(" | ")} |`,
        ...rowsOf(value, `${prefix}${key}.`),
      ];
    });
  });
}

const table = (shape: Shape): string => ["| name | default | meaning |", "|---|---|---|", ...rowsOf(shape)].join("\n");

/** The text of docs/settings.md. */
export function settingsReference(): string {
  const sections = Object.entries(shapeOf(sectionsSchema()).properties as Record<string, Shape>).map(
    ([name, shape]) => {
      const lead = `${shape.description}${shape.type === "array" ? " A list; each entry has these keys." : ""}`;
      return `### ${code(name)}\n\n${lead}\n\n${table(shape)}`;
    },
  );
  return `<!-- Written from the schemas in lib/config by \`npm run docs:settings\`. -->

# Settings

Holdfast needs no setting to start. It reads these once, at start-up, and stops with the file and line of anything that is wrong or misspelt.

## Environment

Set these in the environment, or in a file \`.env\` in the folder where Holdfast starts. The environment wins, and an empty value counts as unset. In \`.env\`, put a value that holds \`#\` in quotes.

${table(shapeOf(settingsSchema))}

## holdfast.yaml

The file lies beside \`.env\`; [holdfast.example.yaml](holdfast.example.yaml) is one to copy. Keys never stand in it: \`apiKeyEnv\` names the variable that holds one. A provider with the id \`openai\` takes the place of the one that \`OPENAI_*\` would make.

${sections.join("\n\n")}
`;
}
