import { readFileSync } from "node:fs";
import { SetupError } from "../setup-error";

/** The text of a file of settings, or `undefined` if there is no such file. */
export function readTextFile(path: string): string | undefined {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(readFileSync(path)).replace(/\r\n?/g, "\n");
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === "ENOENT") return undefined;
    const cause = code === "ERR_ENCODING_INVALID_ENCODED_DATA" ? "it is not UTF-8. Save it as UTF-8." : message;
    throw new SetupError(`Cannot read ${path}: ${cause}`);
  }
}
