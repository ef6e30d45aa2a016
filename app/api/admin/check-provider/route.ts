import { z } from "zod";
import { findingSchema } from "@/lib/auth/schemas";
import { config } from "@/lib/config";
import { route } from "@/lib/http/route";
import { checkProvider } from "@/lib/models/check-provider";
import { notFound } from "@/lib/protocol/error";

export const POST = route(
  {
    summary: "Ask a provider for a few tokens, and say what is wrong",
    access: "admin",
    body: z.strictObject({ provider: z.string() }),
    answer: findingSchema,
  },
  async ({ body }) => {
    const provider = config().providers.find(({ id }) => id === body.provider);
    if (!provider) throw notFound("provider");
    return checkProvider(provider);
  },
);
