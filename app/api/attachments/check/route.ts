import { ownAttachments } from "@/lib/attachments/store";
import { checkFiles } from "@/lib/attachments/suitability";
import { attemptOptions } from "@/lib/http/attempts";
import { route } from "@/lib/http/route";
import { resolveModel } from "@/lib/models/list";
import { attachmentIds, suitabilitySchema } from "@/lib/protocol/attachment";
import { defaultModelFor } from "@/lib/team/access";

export const POST = route(
  {
    summary: "Check that files suit a model, before sending",
    body: attemptOptions.pick({ model: true }).extend({ attachments: attachmentIds }),
    answer: suitabilitySchema,
  },
  async ({ user, body }) => {
    const model = await resolveModel(body.model ?? (await defaultModelFor(user.denied)));
    return checkFiles(await ownAttachments(user.id, body.attachments), model);
  },
);
