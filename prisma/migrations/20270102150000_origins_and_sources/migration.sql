ALTER TABLE "Conversation" ADD COLUMN "origin" TEXT NOT NULL DEFAULT 'chat';
UPDATE "Conversation" SET origin = CASE WHEN lab THEN 'lab' ELSE 'import' END WHERE lab OR "requestKey" LIKE 'import:%';
ALTER TABLE "Conversation" DROP COLUMN "lab";

ALTER TABLE "AttemptRecord" RENAME COLUMN "lab" TO "staged";
ALTER INDEX "AttemptRecord_lab" RENAME TO "AttemptRecord_staged";

ALTER TABLE "Attempt"
  ADD COLUMN "imported" BOOLEAN NOT NULL DEFAULT false,
  ADD COLUMN "sources" JSON NOT NULL DEFAULT '[]';
UPDATE "Attempt" SET imported = true WHERE diagnostics ? 'importedFrom';
