import { Importer } from "@/lib/chats/import/importer";
import { limits } from "@/lib/chats/import/limits";
import { respondWithImport } from "@/lib/chats/import/respond";
import { importResultSchema } from "@/lib/chats/import/schemas";
import { bodyChunks } from "@/lib/http/body";
import { route } from "@/lib/http/route";

export const POST = route(
  {
    summary: "Import chats. The body is the exported file, JSON or zip",
    upload: true,
    produces: ["application/x-ndjson"],
    answer: importResultSchema,
  },
  async ({ request, user }) => {
    const importer = new Importer(user);
    await importer.receive(bodyChunks(request, limits.uploadBytes));
    return respondWithImport(request, importer);
  },
);
