ALTER TABLE "Attachment"
  ADD COLUMN "storedBytes" INTEGER,
  ADD COLUMN "warning" TEXT,
  ADD COLUMN "encoding" TEXT,
  ADD COLUMN "presetId" UUID,
  ADD CONSTRAINT "Attachment_presetId_fkey" FOREIGN KEY ("presetId") REFERENCES "Preset"("id")
    ON DELETE CASCADE ON UPDATE CASCADE;
CREATE INDEX "Attachment_presetId_idx" ON "Attachment"("presetId");

CREATE TABLE "AttachmentPart" (
    "attachmentId" UUID NOT NULL,
    "number" INTEGER NOT NULL,
    "place" TEXT NOT NULL,
    "text" TEXT NOT NULL,
    "lead" TEXT,
    "tokens" INTEGER NOT NULL,
    "terms" tsvector NOT NULL,
    "imageType" TEXT,
    "image" BYTEA,

    CONSTRAINT "AttachmentPart_pkey" PRIMARY KEY ("attachmentId", "number"),
    CONSTRAINT "AttachmentPart_attachmentId_fkey" FOREIGN KEY ("attachmentId") REFERENCES "Attachment"("id")
      ON DELETE CASCADE ON UPDATE CASCADE
);

-- What a passage is found by. A word counts by its first six letters, which drops most endings in any language, and
-- then by English stemming. A number counts whole, and a character of an unspaced script by itself.
CREATE FUNCTION passage_terms(content text) RETURNS tsvector IMMUTABLE PARALLEL SAFE
RETURN to_tsvector('english', regexp_replace(
  regexp_replace(
    lower(left(content, 100000) COLLATE search),
    '([' || search_unspaced() || '])|[^[:alnum:]' || search_unspaced() || ']+', ' \1 ', 'g'
  ),
  '\m([[:alpha:]]{6})[[:alpha:]]+\M', '\1', 'g'
));

-- The files that are here already: a PDF by its pages, a text by some 2,500 characters of whole lines.
INSERT INTO "AttachmentPart" ("attachmentId", number, place, text, tokens, terms)
SELECT a.id, number, CASE WHEN a."mediaType" = 'application/pdf' THEN 'page ' || number ELSE 'lines ' || first || '–' || last END,
  part.text, ceil(length(part.text) / 3.5 + (octet_length(part.text) - length(part.text)) * 0.6), passage_terms(part.text)
FROM "Attachment" a, LATERAL (
  SELECT row_number() OVER (ORDER BY piece) AS number, min(n) AS first, max(n) AS last, string_agg(line, '' ORDER BY n) AS text
  FROM (
    SELECT n, line || CASE WHEN n < count(*) OVER () THEN E'\n' ELSE '' END AS line,
      CASE WHEN a."mediaType" = 'application/pdf' THEN count(*) FILTER (WHERE line ~ '^\[Page \d+\]$') OVER (ORDER BY n)
      ELSE sum(length(line) + 1) OVER (ORDER BY n) / 2500 END AS piece
    FROM string_to_table(a.text, E'\n') WITH ORDINALITY lines (line, n)
  ) numbered GROUP BY piece
) part;

INSERT INTO "AttachmentPart" ("attachmentId", number, place, text, tokens, terms, "imageType")
SELECT id, 1, 'the image', '', 0, '', "mediaType" FROM "Attachment" WHERE text IS NULL;

UPDATE "Attachment" SET "storedBytes" = greatest(size, octet_length(text));
ALTER TABLE "Attachment" ALTER COLUMN "storedBytes" SET NOT NULL, DROP COLUMN "text";
