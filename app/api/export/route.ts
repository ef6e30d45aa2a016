import { Readable } from "node:stream";
import { exportArchive } from "@/lib/chats/export/archive";
import { download } from "@/lib/http/download";
import { route } from "@/lib/http/route";
import { audit } from "@/lib/team/audit";

export const GET = route(
  { summary: "Download everything of one's own, as a zip", produces: ["application/zip"] },
  async ({ user }) => {
    await audit(user, "export.downloaded");
    const zip = Readable.toWeb(await exportArchive(user.id), { strategy: { highWaterMark: 4 } }) as ReadableStream;
    return download(zip, "application/zip", `holdfast-${new Date().toISOString().slice(0, 10)}`, "zip");
  },
);
