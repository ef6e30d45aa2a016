import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { db } from "@/lib/db/client";
import { storedAs } from "@/lib/testing/in-process";
import { startStreaming } from "@/lib/testing/streaming";
import { Lease } from "./lease";

const { streaming } = await startStreaming();

test("a process reaps its own orphans at once, and others' only after a whole lease of its own", async () => {
  const [mine, theirs] = [await streaming(), await streaming()];
  const me = randomUUID();
  await db().attempt.update({ where: { id: mine.id }, data: { ownerId: me } });
  await db().attempt.update({ where: { id: theirs.id }, data: { ownerId: randomUUID() } });
  const orphans = await new Lease(me, () => []).renew();
  expect(orphans.map(({ id }) => id)).toEqual([mine.id]);
  await storedAs(theirs.id, { status: "interrupted", reason: "server_lost", text: "one " });
});
