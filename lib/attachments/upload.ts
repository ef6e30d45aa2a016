import { db } from "@/lib/db/client";
import type { Upload } from "@/lib/protocol/attachment";
import { megabyte } from "@/lib/protocol/attachment-limits";
import { ApiError } from "@/lib/protocol/error";
import { estimateTokens } from "@/lib/providers/models";
import { quoted } from "./for-model";
import { recognise } from "./recognise";
import { summary } from "./store";

const tokensPerImage = 1500;
const maxUnsentBytes = 200 * megabyte;

export async function uploadAttachment(userId: string, name: string, data: Buffer<ArrayBuffer>): Promise<Upload> {
  const unsent = await db().attachment.aggregate({ where: { userId, conversationId: null }, _sum: { size: true } });
  if ((unsent._sum.size ?? 0) + data.length > maxUnsentBytes) {
    const message = `“${name}” would take your unsent files past ${maxUnsentBytes / megabyte} MB. Send some, or wait for them to expire.`;
    throw new ApiError(413, "too_many_unsent_files", message);
  }
  const { mediaType, text, warning } = await recognise(name, data);
  const tokens = text === null ? tokensPerImage : estimateTokens(quoted(name, text));
  const row = { userId, name, mediaType, size: data.length, tokens, text, data };
  return { ...(await db().attachment.create({ data: row, select: summary })), warning };
}
