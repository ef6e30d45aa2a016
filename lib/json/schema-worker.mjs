// Compiles JSON Schemas and checks values against them, for schema.ts. A worker thread cannot load TypeScript.
import { createContext, Script } from "node:vm";
import { parentPort, workerData } from "node:worker_threads";
import { Ajv } from "ajv";
import { Ajv2020 } from "ajv/dist/2020.js";
import formats from "ajv-formats";
import { LRUCache } from "lru-cache";
import { stringify as canonical } from "safe-stable-stringify";

const sandbox = createContext();
const call = new Script("run()");

/** Only a script's timeout can interrupt a regular expression. */
function withinTimeLimit(run) {
  sandbox.run = run;
  return call.runInContext(sandbox, { timeout: workerData.timeLimitMs });
}

/** Schemas written for other languages are full of `\-` and `[\w-.]`, which the unicode flag refuses. */
function regExp(pattern, flags) {
  try {
    return new RegExp(pattern, flags);
  } catch {
    return new RegExp(pattern);
  }
}
regExp.code = "regExp";

/** Ajv's own compares every pair, and draft 7 applies it to each `enum`. */
const uniqueItems = {
  keyword: "uniqueItems",
  type: "array",
  schemaType: "boolean",
  validate: (wanted, items) => !wanted || new Set(items.map((item) => canonical(item))).size === items.length,
  errors: false,
  error: { message: "must NOT have duplicate items" },
};

function compile(text) {
  const { $schema, $async: _async, ...schema } = JSON.parse(text);
  const Draft = /draft-0\d/.test(String($schema)) ? Ajv : Ajv2020;
  const ajv = formats(new Draft({ strict: false, allErrors: true, logger: false, code: { regExp } }));
  ajv.removeKeyword("uniqueItems").addKeyword(uniqueItems);
  // The draft's own schema is compiled here, so that it does not count against the time limit.
  ajv.validateSchema({});
  return withinTimeLimit(() => ajv.compile(schema));
}

const validators = new LRUCache({
  max: 200,
  maxSize: 8_000_000,
  sizeCalculation: (_validate, text) => text.length,
  memoMethod: compile,
});

function describe({ instancePath, message, params }) {
  const extra = params.additionalProperty ? ` (${params.additionalProperty})` : "";
  return `${instancePath || "The value"} ${message}${extra}`;
}

function problemsWith(schema, json) {
  const validate = validators.memo(schema);
  if (json === undefined || withinTimeLimit(() => validate(JSON.parse(json)))) return [];
  return validate.errors.slice(0, 20).map(describe);
}

parentPort.on("message", ({ schema, json }) => {
  try {
    parentPort.postMessage(problemsWith(schema, json));
  } catch (error) {
    const timedOut = error.code === "ERR_SCRIPT_EXECUTION_TIMEOUT";
    const cause = timedOut ? `Checking it did not end within ${workerData.timeLimitMs} ms.` : error.message;
    parentPort.postMessage([`The JSON Schema cannot be used: ${cause.slice(0, 1000)}`]);
  }
});
