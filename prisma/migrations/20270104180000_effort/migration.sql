CREATE TYPE "Effort" AS ENUM ('low', 'medium', 'high');

ALTER TABLE "Attempt" ADD COLUMN "effort" "Effort";
ALTER TABLE "QueuedMessage" ADD COLUMN "effort" "Effort";
ALTER TABLE "Preset" ADD COLUMN "effort" "Effort", ADD COLUMN "temperature" DOUBLE PRECISION;

ALTER TABLE "ToolCall" ADD COLUMN "title" TEXT;
