-- Search needs no extension and no superuser, and keeps no copy of the text. lib/chats/search.ts uses all this.

-- The database's own locale may be C, which knows no letters outside ASCII.
DO $$
DECLARE
  wanted name[] := '{pg_c_utf8, C.utf8, C.UTF-8, en_US.utf8, en_US.UTF-8, und-x-icu, C}';
BEGIN
  EXECUTE format('CREATE COLLATION search FROM pg_catalog.%I', (
    SELECT collname FROM pg_collation
    WHERE collname = ANY (wanted) AND collencoding IN (-1, pg_char_to_encoding('UTF8'))
    ORDER BY array_position(wanted, collname) LIMIT 1
  ));
END $$;

-- Scripts in which a word can begin at any character: Thai, Lao, Burmese, Khmer, kana, Han and Hangul.
CREATE FUNCTION search_unspaced() RETURNS text IMMUTABLE PARALLEL SAFE
RETURN '\u0E00-\u0EFF\u1000-\u109F\u1780-\u17FF\u3040-\u30FF\u3400-\u9FFF\uAC00-\uD7AF\uF900-\uFAFF\uFF66-\uFF9F\U00020000-\U0003FFFF';

-- What a text is filed under: the first three and the first six letters of each word, and each unspaced character.
-- A text that matches a query has all of the query's keys.
-- A very long text has the one key '*', which every search looks at, so that no ending waits for its index entry.
CREATE FUNCTION search_keys(content text) RETURNS text[] IMMUTABLE PARALLEL SAFE LANGUAGE plpgsql AS $$
BEGIN
  IF octet_length(content) > 100000 THEN RETURN '{*}'; END IF;
  RETURN ARRAY(
    SELECT left(word[1], letters) FROM
      regexp_matches(lower(content COLLATE search), '[^\W_' || search_unspaced() || ']{3,}|[' || search_unspaced() || ']', 'g') word,
      (VALUES (3), (6)) lengths (letters)
    WHERE letters = 3 OR length(word[1]) >= letters
  );
END $$ SET search_path FROM CURRENT;

-- A regular expression that finds what was typed, literally, where a word begins in a text in lower case.
CREATE FUNCTION search_pattern(typed text) RETURNS text IMMUTABLE PARALLEL SAFE
RETURN CASE WHEN typed COLLATE search ~ ('^[^\W_' || search_unspaced() || ']') THEN '(?:^|[\W_' || search_unspaced() || '])' ELSE '' END
  || regexp_replace(lower(typed COLLATE search), '[!-/:-@[-`{-~]', '\\\&', 'g');

-- A live attempt's text is empty and does not change, so it has no entry and its updates stay heap-only.
-- Whoever fills the pending list has to merge it, so it is kept short.
CREATE INDEX "Attempt_search" ON "Attempt" USING gin ((search_keys(text) || "userId") COLLATE "C")
  WITH (gin_pending_list_limit = 256) WHERE text <> '';
CREATE INDEX "Turn_search" ON "Turn" USING gin (search_keys(text) COLLATE "C") WITH (gin_pending_list_limit = 256);

-- Or every automatic ANALYZE would work out the keys of 30,000 rows.
ALTER INDEX "Attempt_search" ALTER COLUMN 1 SET STATISTICS 0;
ALTER INDEX "Turn_search" ALTER COLUMN 1 SET STATISTICS 0;
