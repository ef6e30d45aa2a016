import { route } from "@/lib/http/route";

export const GET = route(
  { summary: "Whether this process is ready to serve", access: "anyone" },
  async ({ runtime }) => {
    await runtime.checkHealth();
    return { status: "ready" };
  },
);
