-- The event table can grow a thousandfold in a minute. A plan kept from when it was small must not scan it whole,
-- so one attempt's events are read and deleted by functions that forbid it.

-- STABLE, and so it sees what the statement that calls it sees.
CREATE FUNCTION events_of(attempt uuid) RETURNS json LANGUAGE plpgsql STABLE AS $$
BEGIN
  RETURN (SELECT json_agg(data ORDER BY seq) FROM "Event" WHERE "attemptId" = attempt);
END $$ SET enable_seqscan = off SET search_path FROM CURRENT;

ALTER FUNCTION delete_events() SET enable_seqscan = off;

CREATE TRIGGER "Attempt_ends_without_events"
  AFTER UPDATE OF "endedAt" ON "Attempt" FOR EACH ROW WHEN (NEW."endedAt" IS NOT NULL) EXECUTE FUNCTION delete_events();

-- A trigger that runs before an update locks the row first, even if its condition is false: a write more for each commit.
CREATE OR REPLACE TRIGGER "Attempt_final_never_changes"
  AFTER UPDATE OF "status", "reason", "outcome", "lastSeq", "text", "reasoning", "refusal", "endedAt" ON "Attempt"
  FOR EACH ROW WHEN (OLD."endedAt" IS NOT NULL) EXECUTE FUNCTION refuse_change_to_final_attempt();
