import { type ParsedTokenInfo as Token, Tokenizer, TokenParser, TokenType } from "@streamparser/json";
import { cleanText } from "@/lib/protocol/text";
import { limits } from "./limits";
import { Unreadable } from "./unreadable";

/** One entry of the file's list. One that cannot be held has a `problem` in place of its value. */
export type Item = { title?: string; value?: unknown; problem?: string; characters: number };

const opens = ({ token }: Token): boolean => token === TokenType.LEFT_BRACE || token === TokenType.LEFT_BRACKET;
const closes = ({ token }: Token): boolean => token === TokenType.RIGHT_BRACE || token === TokenType.RIGHT_BRACKET;

const millions = (count: number): number => Math.floor(count / 1e6);
const tooLarge =
  `It is over what this server's memory allows for one chat: ${millions(limits.chatCharacters)} million characters, ` +
  `or ${millions(limits.chatValues)} million JSON values. The operator can allow more.`;

/** Builds one value from its tokens. Past a limit it lets go of the value, and only looks for its title and its end. */
class ItemBuilder {
  readonly item: Item = { characters: 0 };
  depth = 0;
  /** After a colon, the key whose value comes next. */
  key = "";
  /** The key of the outermost object that the next value is under. */
  #section = "";
  #afterColon = false;
  #values = 0;
  #parser?: TokenParser = new TokenParser({ paths: ["$"] });

  constructor() {
    if (this.#parser) this.#parser.onValue = ({ value }) => Object.assign(this.item, { value });
  }

  add(token: Token): void {
    if (typeof token.value === "string" && token.token === TokenType.STRING) token.value = this.#text(token.value);
    this.#afterColon = token.token === TokenType.COLON;
    if (opens(token)) this.depth++;
    if (closes(token)) this.depth--;
    if (opens(token) || token.token === TokenType.COMMA) this.#values++;

    if (this.depth > limits.jsonNesting) throw new Unreadable(`It is nested over ${limits.jsonNesting} levels deep.`);
    if (this.item.characters > limits.chatCharacters || this.#values > limits.chatValues) {
      this.#giveUp(tooLarge);
    }
    try {
      this.#parser?.write(token);
    } catch {
      this.#giveUp(`Its JSON has a mistake, such as a stray or missing comma, near byte ${token.offset}.`);
    }
  }

  #text(raw: string): string {
    // Open WebUI keeps whole images in a chat. They are not imported, so they need not count against its size.
    // Holdfast's own turns may hold any JSON, and are never touched.
    const isImage = this.#afterColon && this.key === "url" && raw.startsWith("data:") && this.#section !== "turns";
    const text = isImage ? "" : cleanText(raw);
    this.item.characters += text.length;
    if (!this.#afterColon) this.key = text;
    if (this.depth === 1) this.#section = this.key;
    if (this.depth === 1 && this.#afterColon && this.key === "title") this.item.title = text;
    return text;
  }

  #giveUp(problem: string): void {
    this.#parser = undefined;
    this.item.problem ??= problem;
  }
}

/** The chats of a file, one at a time: the entries of `[…]` or of `{"conversations": […]}`, or else the one value. */
export async function* jsonItems(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Item> {
  const ready: Item[] = [];
  let place = "top" as "top" | "list" | "after";
  // What follows a wrapped list is the rest of its wrapper. What follows a bare one is another file, joined on.
  let afterList: typeof place = "top";
  let builder: ItemBuilder | undefined;
  let sinceToken = 0;

  const tokenizer = newTokenizer();
  tokenizer.onToken = (token) => {
    sinceToken = 0;
    const listMayOpen = !builder || (builder.depth === 1 && builder.key === "conversations");
    if (place === "top" && listMayOpen && token.token === TokenType.LEFT_BRACKET) {
      afterList = builder ? "after" : "top";
      place = "list";
      builder = undefined;
    } else if (place === "list" && !builder && token.token === TokenType.RIGHT_BRACKET) {
      place = afterList;
    } else if (place !== "after" && (builder || token.token !== TokenType.COMMA)) {
      builder ??= new ItemBuilder();
      builder.add(token);
      if (builder.depth > 0) return;
      ready.push(builder.item);
      builder = undefined;
    }
  };

  for await (const chunk of chunks) {
    sinceToken += chunk.length;
    if (sinceToken > limits.textBytes) throw new Unreadable("It has a text or a gap of over 32 MB.");
    try {
      tokenizer.write(chunk);
    } catch (error) {
      yield* ready;
      throw error instanceof Unreadable ? error : notJson(error as Error);
    }
    yield* ready.splice(0);
  }
  if (builder || place === "list") throw new Unreadable("It is cut off before its end. Download or export it again.");
}

function newTokenizer(): Tokenizer {
  // Without a buffer, it joins a piece for every escape at the end of a text, and without a pause.
  const tokenizer = new Tokenizer({ stringBufferSize: 64 * 1024 });
  // Its own decoder would drop U+FEFF from inside a text, and it has no option for that.
  Reflect.get(tokenizer, "bufferedString").decoder = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });
  return tokenizer;
}

function notJson({ message }: Error): Unreadable {
  const [, character, position] = /^Unexpected "([!-~])" .*absolute position "(\d+)"/.exec(message) ?? [];
  const cause = character
    ? `It is not JSON: “${character}” is out of place at byte ${position}`
    : "It is not JSON in UTF-8";
  return new Unreadable(`${cause}. Use the file as it was exported, or save it as UTF-8 with nothing added.`);
}
