import type { Upload } from "@/lib/protocol/attachment";
import { estimateTokens } from "@/lib/providers/context-window";
import { inSlowQueue } from "@/lib/team/slow-queue";
import { quoted } from "./for-model";
import { storeWithinQuota } from "./quota";
import { recognise } from "./recognise";

const tokensPerImage = 1500;

export async function uploadAttachment(userId: string, name: string, data: Buffer<ArrayBuffer>): Promise<Upload> {
  const { mediaType, text, warning } = await recognise(name, data);
  const tokens = text === null ? tokensPerImage : estimateTokens(quoted(name, text));
  const row = { userId, name, mediaType, size: data.length, tokens, text, data };
  return { ...(await inSlowQueue(userId, () => storeWithinQuota(row))), warning };
}
