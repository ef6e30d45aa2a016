/** What a search looks for: each word, and each phrase in quotation marks. Phones type those, and apostrophes, curled. */
export function termsOf(query: string): string[] {
  const straight = query.replace(/[“”„«»]/g, '"').replace(/[‘’]/g, "'");
  const terms = [...straight.matchAll(/"([^"]*)"?|\S+/g)].map(([word, phrase]) =>
    (phrase ?? word).trim().replace(/\s+/g, " "),
  );
  return terms.some(Boolean) ? terms.filter(Boolean) : straight.split(/\s+/).filter(Boolean);
}

/** What may stand between the words of a phrase, and for an apostrophe. Postgres reads these as JavaScript does. */
export const anySpace = String.raw`[\s*_\u0060]+`;
export const anyApostrophe = "['‘’]";

/** Finds any of the terms, in one group: `split` gives them at the odd places. */
export function termsPattern(terms: string[]): RegExp {
  const literal = (term: string): string =>
    term
      .replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&")
      .replaceAll(" ", anySpace)
      .replaceAll("'", anyApostrophe);
  // Where words are spaced, search matches only at the start of one.
  const start = (term: string): string =>
    /^[\p{sc=Latn}\p{sc=Cyrl}\p{sc=Grek}]/u.test(term) ? "(?<![\\p{sc=Latn}\\p{sc=Cyrl}\\p{sc=Grek}])" : "";
  return new RegExp(`(${terms.map((term) => start(term) + literal(term)).join("|")})`, "giu");
}
