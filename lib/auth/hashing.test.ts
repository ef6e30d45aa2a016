import { expect, test, vi } from "vitest";
import { hashing } from "./hashing";

const running = vi.hoisted(() => ({ now: 0, most: 0 }));
vi.mock("better-auth/crypto", () => ({
  async hashPassword(password) {
    running.most = Math.max(running.most, ++running.now);
    await new Promise(setImmediate);
    running.now--;
    if (password === "0") throw new Error("A failure must not block its lane.");
    return password;
  },
}));

test("a crowd is hashed two at a time, and what would wait too long is refused", async () => {
  const crowd = await Promise.allSettled(Array.from({ length: 310 }, (_, n) => hashing.hash(String(n))));
  expect(running.most).toBe(2);
  expect(crowd.filter(({ status }) => status === "fulfilled")).toHaveLength(299);
  expect(crowd.at(-1)).toMatchObject({ reason: { status: 503 } });
  expect(await hashing.hash("later")).toBe("later");
});
