/** Finds any of the words that were searched for, as typed, in one group: `split` gives them at the odd places. */
export function wordsPattern(words: string[]): RegExp {
  const literal = (word: string): string => word.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
  // Where words are spaced, search matches only at the start of one.
  const start = (word: string): string =>
    /^[\p{sc=Latn}\p{sc=Cyrl}\p{sc=Grek}]/u.test(word) ? "(?<![\\p{sc=Latn}\\p{sc=Cyrl}\\p{sc=Grek}])" : "";
  return new RegExp(`(${words.map((word) => start(word) + literal(word)).join("|")})`, "giu");
}
