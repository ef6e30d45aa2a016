import type { Random } from "@/e2e/chaos/random";

const syllables = [..."bdfghklmnprstv"].flatMap((consonant) => [..."aeiou"].map((vowel) => consonant + vowel));

/** As in a real language, the word of rank n is used about 1/n as often as the first. */
function rank(random: Random, among: number): number {
  return Math.floor(among ** (random.between(0, 1e6) / 1e6));
}

/** An invented word. Rarer ones are longer. */
export function wordOfRank(rank: number): string {
  const syllable = syllables[rank % syllables.length];
  return syllable + (rank < syllables.length ? "n" : wordOfRank(Math.floor(rank / syllables.length)));
}

export function words(random: Random, count: number): string {
  return Array.from({ length: count }, () => wordOfRank(rank(random, 50_000))).join(" ");
}

export function hanCharacters(random: Random, count: number): string {
  return String.fromCodePoint(...Array.from({ length: count }, () => 0x4e00 + rank(random, 3000)));
}

/** Paragraphs with emphasis and links, and now and then a heading or a list. */
export function prose(random: Random, length: number): string {
  const say = (most: number): string => words(random, random.between(1, most + 1));
  let text = "";
  while (text.length < length) {
    if (random.chance(15)) text += `## ${say(5)}\n\n`;
    if (random.chance(20)) text += `- ${say(9)} **${say(2)}**\n- \`${say(1)}\` ${say(9)}\n- ${say(9)}\n\n`;
    text += `${say(20)} *${say(2)}* ${say(20)}. **${say(3)}** ${say(20)} [${say(2)}](https://example.com).\n\n`;
  }
  return text;
}

export function code(random: Random, length: number): string {
  let text = "";
  while (text.length < length) {
    const [name, argument] = words(random, 2).split(" ");
    text += `function ${name}(${argument}: number) {\n  // ${words(random, 5)}\n`;
    text += `  return ${argument} * ${random.between(0, 1000)} + "${words(random, 2)}".length;\n}\n`;
  }
  return text;
}

/** A text as a model sends it, four characters at a time. */
export function deltasOf(text: string): string[] {
  return text.match(/.{1,4}/gs) ?? [];
}
