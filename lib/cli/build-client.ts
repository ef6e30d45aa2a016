import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";

// Makes `holdfast-chat/client` for the package. A checkout uses its source.

const types = "dist/client/types";

rmSync("dist/client", { recursive: true, force: true });
await build({
  entryPoints: ["lib/client/index.ts"],
  outdir: "dist/client",
  bundle: true,
  packages: "external",
  format: "esm",
  target: "es2022",
});
execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", "-p", "lib/client/tsconfig.types.json"], {
  stdio: "inherit",
});

// tsc leaves imports as they are written. Another project knows nothing of `@/`, and Node's rules want an extension.
for (const name of readdirSync(types, { recursive: true, encoding: "utf8" }).filter((file) => file.endsWith(".d.ts"))) {
  const declared = readFileSync(join(types, name), "utf8");
  writeFileSync(
    join(types, name),
    declared.replaceAll('"@/lib/', '"../').replace(/(from |import\()"(\.[^"]+)"/g, '$1"$2.js"'),
  );
}
