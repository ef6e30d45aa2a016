import { readFile } from "node:fs/promises";
import { expect, test } from "vitest";
import { isDatabaseError, isOutage, retryDuringOutage } from "./errors";

const coded = (code) => Object.assign(new Error(), { code });

test("a connection that is refused or cut is an outage", () => {
  for (const code of ["ECONNREFUSED", "ECONNRESET", "EPIPE", "EAI_AGAIN", "ERR_SOCKET_CLOSED", "P1017"]) {
    expect(isOutage(coded(code)), code).toBe(true);
  }
});

test("a fault of our own, or a full disk, is not blamed on the database", () => {
  for (const code of ["ERR_INVALID_URL", "ERR_MODULE_NOT_FOUND", "ERR_STRING_TOO_LONG", "ENOSPC", "EROFS"]) {
    expect(isDatabaseError(coded(code)), code).toBe(false);
  }
});

test("work that fails by a fault of our own is not repeated for ever", async () => {
  await expect(retryDuringOutage(() => readFile(undefined))).rejects.toMatchObject({ code: "ERR_INVALID_ARG_TYPE" });
});
