import { writeFileSync } from "node:fs";

// A real model file for real servers, with weights set by hand: after each word of its sentence it predicts the next,
// and after anything else the first. The format is GGUF version 3, and the architecture Llama's.

const words = Array.from({ length: 60 }, (_, index) => `▁w${index}`);
export const sentence = words.join("").replaceAll("▁", " ").trim();

const width = 64;
const bytes = Array.from({ length: 256 }, (_, byte) => `<0x${byte.toString(16).toUpperCase().padStart(2, "0")}>`);
// The tokeniser reaches a word through its beginnings.
const tokens = ["<unk>", "<s>", "</s>", ...bytes, "▁", "▁w", ...words];
const [unknown, control, byte, normal] = [2, 3, 6, 1];
const tokenTypes = tokens.map((_, id) => (id === 0 ? unknown : id < 3 ? control : id < 259 ? byte : normal));

const u32 = (value) => Buffer.from(Uint32Array.of(value).buffer);
const u64 = (value) => Buffer.from(BigUint64Array.of(BigInt(value)).buffer);
const f32 = (...values) => Buffer.from(Float32Array.from(values).buffer);
const string = (text) => Buffer.concat([u64(Buffer.byteLength(text)), Buffer.from(text)]);
const typed = { u32: [4, u32], i32: [5, u32], f32: [6, f32], string: [8, string] };

function entry(key, type, value) {
  const [code, encode] = typed[type];
  const body = Array.isArray(value)
    ? [u32(9), u32(code), u64(value.length), ...value.map((item) => encode(item))]
    : [u32(code), encode(value)];
  return Buffer.concat([string(key), ...body]);
}

const matrix = (rows, cell) =>
  Array.from({ length: rows * width }, (_, at) => Number(cell(Math.floor(at / width), at % width)));
const ones = matrix(1, () => 1);
const zeros = matrix(width, () => 0);
const placeOf = (id) => words.indexOf(tokens[id]) + 1;
const tensors = Object.entries({
  token_embd: matrix(tokens.length, (id, column) => column === placeOf(id)),
  output: matrix(tokens.length, (id, column) => 10 * (tokens[id] === (words[column] ?? "</s>"))),
  output_norm: ones,
  "blk.0.attn_norm": ones,
  "blk.0.ffn_norm": ones,
  ...Object.fromEntries(
    ["attn_q", "attn_k", "attn_v", "attn_output", "ffn_gate", "ffn_up", "ffn_down"].map((name) => [
      `blk.0.${name}`,
      zeros,
    ]),
  ),
});

export function writeRecitingModel(path: string): void {
  const metadata = [
    entry("general.architecture", "string", "llama"),
    entry("general.file_type", "u32", 0),
    entry("llama.context_length", "u32", 32_768),
    entry("llama.embedding_length", "u32", width),
    entry("llama.feed_forward_length", "u32", width),
    entry("llama.block_count", "u32", 1),
    entry("llama.attention.head_count", "u32", 1),
    entry("llama.attention.head_count_kv", "u32", 1),
    entry("llama.attention.layer_norm_rms_epsilon", "f32", 1e-5),
    entry("tokenizer.ggml.model", "string", "llama"),
    entry("tokenizer.ggml.tokens", "string", tokens),
    entry("tokenizer.ggml.token_type", "i32", tokenTypes),
    entry("tokenizer.ggml.scores", "f32", Array(tokens.length).fill(0)),
  ];
  let offset = 0;
  const index = tensors.flatMap(([name, values]) => {
    const shape = values === ones ? [width] : [width, values.length / width];
    const place = u64(offset);
    offset += values.length * 4;
    return [string(`${name}.weight`), u32(shape.length), ...shape.map(u64), u32(0), place];
  });
  const head = Buffer.concat([
    Buffer.from("GGUF"),
    u32(3),
    u64(tensors.length),
    u64(metadata.length),
    ...metadata,
    ...index,
  ]);
  const padding = Buffer.alloc(-head.length & 31);
  writeFileSync(path, Buffer.concat([head, padding, ...tensors.map(([, values]) => f32(...values))]));
}
