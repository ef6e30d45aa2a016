import { readFileSync } from "node:fs";
import { initSync } from "@firecrawl/anydoc-wasm";

initSync({ module: readFileSync(new URL("anydoc_wasm_bg.wasm", import.meta.resolve("@firecrawl/anydoc-wasm"))) });

export { formatFromBytes, toDocument, toMarkdownBytes } from "@firecrawl/anydoc-wasm";
