ALTER TABLE "ToolCall"
  ADD COLUMN "noEffect" BOOLEAN NOT NULL DEFAULT false,
  ADD COLUMN "reruns" INTEGER NOT NULL DEFAULT 0;

UPDATE "ToolCall" SET reruns = 1 WHERE "rerunBy" IS NOT NULL;

-- A tool of our own failed only by ToolFailure. An MCP tool, whose id has a slash, may have failed after its effect.
UPDATE "ToolCall" SET "noEffect" = true
WHERE state = 'failed' AND (resolved OR ("toolId" NOT LIKE '%/%' AND reruns = 0));
