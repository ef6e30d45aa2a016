import { createContext, Script } from "node:vm";
import { Ajv, type ErrorObject } from "ajv";
import { Ajv2020 } from "ajv/dist/2020.js";
import formats from "ajv-formats";

export type JsonSchema = Record<string, unknown>;

/** Gives what is wrong with a value, and nothing for a valid one. */
export type Validator = (value: unknown) => string[];

const timeLimitMs = 500;
const sandbox = createContext();
const call = new Script("run()");

/** A schema is a program from outside: one bad `pattern` could otherwise hold up every stream in the process. */
function limited<T>(run: () => T): T {
  sandbox.run = run;
  return call.runInContext(sandbox, { timeout: timeLimitMs }) as T;
}

/** Schemas written for other languages are full of `\-` and `[\w-.]`, which the unicode flag refuses. */
function regExp(pattern: string, flags: string): RegExp {
  try {
    return new RegExp(pattern, flags);
  } catch {
    return new RegExp(pattern);
  }
}
regExp.code = "regExp";

/** Drafts 7 and 2020-12. Throws an error that says what is wrong with the schema. It never fetches a `$ref`. */
export function compileSchema({ $schema, $async: _async, ...schema }: JsonSchema): Validator {
  const Dialect = /draft-0\d/.test(String($schema)) ? Ajv : Ajv2020;
  const ajv = formats(new Dialect({ strict: false, allErrors: true, logger: false, code: { regExp } }));
  ajv.validateSchema(schema, true);
  const validate = limited(() => ajv.compile(schema));
  return (value) => {
    try {
      return limited(() => validate(value)) ? [] : (validate.errors ?? []).slice(0, 20).map(describe);
    } catch {
      return [`Checking it against the schema did not end within ${timeLimitMs} ms.`];
    }
  };
}

function describe({ instancePath, message, params }: ErrorObject): string {
  const extra = params.additionalProperty ? ` (${params.additionalProperty})` : "";
  return `${instancePath || "The value"} ${message}${extra}`;
}
