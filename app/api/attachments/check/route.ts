import { checkImages, checkLength } from "@/lib/attachments/for-model";
import { ownAttachments } from "@/lib/attachments/store";
import { modelChoice } from "@/lib/http/attempts";
import { route } from "@/lib/http/route";
import { attachmentIds } from "@/lib/protocol/attachment";
import { resolveModel } from "@/lib/providers/models";
import { defaultModelFor } from "@/lib/team/access";

export const POST = route(
  {
    summary: "Check that files suit a model, before sending",
    body: modelChoice.extend({ attachments: attachmentIds }),
  },
  async ({ user, body }) => {
    const model = await resolveModel(body.model ?? (await defaultModelFor(user.denied)));
    const files = await ownAttachments(user.id, body.attachments);
    checkImages(files, model);
    checkLength(files, model);
  },
);
