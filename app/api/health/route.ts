import { runtime } from "@/lib/attempts/runtime";
import { db } from "@/lib/db/client";
import { route } from "@/lib/http/route";

export const GET = route({ summary: "Whether this process is ready to serve", access: "anyone" }, async () => {
  runtime().checkReady();
  await db().$queryRaw`SELECT 1`;
  return { status: "ready" };
});
