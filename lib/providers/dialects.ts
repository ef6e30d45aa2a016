import type { Api } from "@/lib/config/providers";
import { anthropic } from "./anthropic";
import { chat } from "./chat";
import type { Dialect } from "./dialect";
import { responses } from "./responses";

export const dialects: Record<Api, Dialect> = { responses, chat, anthropic };

export function recogniseApi(json: unknown): Api | undefined {
  if (typeof json !== "object" || json === null) return undefined;
  return (Object.keys(dialects) as Api[]).find((api) => dialects[api].recognises(json));
}
