CREATE INDEX "Conversation_origin_idx" ON "Conversation"("origin");
