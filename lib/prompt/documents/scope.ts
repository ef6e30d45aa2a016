import { plural } from "@/lib/attachments/reader/parts";
import { db } from "@/lib/db/client";
import type { Turn } from "@/lib/db/generated/client";

/** A file that the model may read: any of the preset's, or one of the branch's that is not an image. */
export type Document = {
  id: string;
  /** Unlike any other document's. */
  name: string;
  fromPreset: boolean;
  warning: string | null;
  /** Of its text. */
  tokens: number;
  /** The place of each part. */
  places: string[];
  /** The numbers of the parts that are pictures. */
  pictures: number[];
};

/** The preset's first, if the person may use it now, and then the branch's, oldest first. */
export async function documentsOf(turn: Turn, userId: string): Promise<Document[]> {
  const documents = await db().$queryRaw<Document[]>`
    WITH RECURSIVE branch AS (
      SELECT "followsId", attachments, depth FROM "Turn" WHERE id = ${turn.id}::uuid
      UNION ALL
      SELECT t.* FROM branch, LATERAL (
        SELECT t."followsId", t.attachments, t.depth FROM "Attempt" a JOIN "Turn" t ON t.id = a."turnId"
        WHERE a.id = branch."followsId" OFFSET 0
      ) t
    ), scope AS (
      SELECT (file ->> 'id')::uuid AS id, min(ARRAY[depth, position::int]) AS place
      FROM branch, json_array_elements(attachments) WITH ORDINALITY listed (file, position)
      WHERE file ->> 'mediaType' NOT LIKE 'image/%' GROUP BY 1
      UNION ALL
      SELECT f.id, '{-1}' FROM "Preset" p JOIN "Attachment" f ON f."presetId" = p.id
      WHERE p.id = ${turn.presetId}::uuid AND (p.shared OR p."userId" = ${userId})
    )
    SELECT id, name, "presetId" IS NOT NULL AS "fromPreset", warning, parts.* FROM scope JOIN "Attachment" USING (id), LATERAL (
      SELECT sum(tokens)::int AS tokens, json_agg(place ORDER BY number) AS places,
        coalesce(json_agg(number ORDER BY number) FILTER (WHERE "imageType" IS NOT NULL), '[]') AS pictures
      FROM "AttachmentPart" WHERE "attachmentId" = scope.id
    ) parts ORDER BY scope.place, name, id`;

  const counts = new Map<string, number>();
  return documents.map((document) => {
    const count = (counts.get(document.name) ?? 0) + 1;
    counts.set(document.name, count);
    return count > 1 ? { ...document, name: `${document.name} (copy ${count})` } : document;
  });
}

/** "300 pages" or "12 slides" if each part is one, and otherwise "40 passages". */
export function sizeOf({ places }: Document): string {
  const unit = ["page", "slide"].find((name) => places.every((place, index) => place === `${name} ${index + 1}`));
  return plural(places.length, unit ?? "passage");
}
