import { checkImages, checkLength } from "@/lib/attachments/for-model";
import { ownAttachments } from "@/lib/attachments/store";
import { attemptOptions } from "@/lib/http/attempts";
import { route } from "@/lib/http/route";
import { resolveModel } from "@/lib/models/catalog";
import { attachmentIds } from "@/lib/protocol/attachment";
import { defaultModelFor } from "@/lib/team/access";

export const POST = route(
  {
    summary: "Check that files suit a model, before sending",
    body: attemptOptions.pick({ model: true }).extend({ attachments: attachmentIds }),
  },
  async ({ user, body }) => {
    const model = await resolveModel(body.model ?? (await defaultModelFor(user.denied)));
    const files = await ownAttachments(user.id, body.attachments);
    checkImages(files, model);
    checkLength(files, model);
  },
);
