// `npm run bench [-- suite… --runs N --only words --against folder --json]`. docs/performance.md has the method and the results.
import { readFileSync } from "node:fs";
import { cpus } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { killLaunched } from "@/e2e/support/launch";
import startTestPostgres from "@/lib/testing/postgres";
import { admin } from "./admin";
import { browser } from "./browser";
import { recovery } from "./recovery";
import { streams } from "./streams";
import { compare } from "./streams/compare";
import type { Suite } from "./suite";
import { wide } from "./wide";

const suites: Record<string, Suite> = { streams, compare, browser, wide, admin, recovery };

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    runs: { type: "string", default: "3" },
    only: { type: "string" },
    against: { type: "string" },
    json: { type: "boolean" },
  },
});
const unknown = positionals.find((name) => !(name in suites));
if (unknown) throw new Error(`There is no suite "${unknown}". Choose from: ${Object.keys(suites).join(", ")}.`);

const machine = `${cpus().length} × ${cpus()[0]?.model}, Node ${process.versions.node}`;
const results: Record<string, unknown> = { machine };
const removePostgres = await startTestPostgres();
try {
  const postgresPid = Number.parseInt(
    readFileSync(join(`${process.env.TEST_FOLDER}`, "postgres/postmaster.pid"), "utf8"),
    10,
  );
  if (!values.json) console.log(machine);
  for (const [name, suite] of Object.entries(suites)) {
    if (positionals.length > 0 && !positionals.includes(name)) continue;
    const { data, report } = await suite({
      runs: Number(values.runs),
      only: values.only,
      against: values.against,
      postgresPid,
    });
    results[name] = data;
    if (!values.json) console.log(`\n## ${name}\n\n${report}`);
  }
  if (values.json) console.log(JSON.stringify(results, null, 2));
} finally {
  await killLaunched();
  await removePostgres();
}
process.stdout.write("", () => process.exit());
