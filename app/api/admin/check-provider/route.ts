import { z } from "zod";
import { config } from "@/lib/config";
import { route } from "@/lib/http/route";
import { findingSchema } from "@/lib/protocol/accounts";
import { notFound } from "@/lib/protocol/error";
import { checkProvider } from "@/lib/providers/check";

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
