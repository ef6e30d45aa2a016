// `npm run chaos`: see docs/promises.md.
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { query } from "@/lib/testing/database";
import { temporaryFolder } from "@/lib/testing/folders";
import { startProvider } from "@/lib/testing/provider";
import { killLaunched } from "../support/launch";
import { check } from "./check";
import { Cluster } from "./cluster";
import { Connection } from "./connection";
import { unreliableModel } from "./model";
import { readOptions } from "./options";
import { Person } from "./person";
import { startOwnPostgres } from "./postgres";
import { Random } from "./random";
import { emptyRecords, type Fault, type Stored } from "./records";
import { report, type Sample } from "./report";
import { startToolServer } from "./tool-server";

const ACCOUNTS = 6;
const PEOPLE_PER_ACCOUNT = 10;
const STORED = `SELECT a.id, a.status, a.reason, a."lastSeq", a."turnId", a.automatic, a."continuesId",
  a.diagnostics->>'problem' AS problem, a.recovery->>'attemptId' AS "successorId",
  (SELECT count(*)::int FROM "ToolCall" WHERE "attemptId" = a.id) AS calls, t.text AS order, a.text || coalesce((
    SELECT string_agg(data->>'delta', '' ORDER BY seq) FROM "Event" WHERE "attemptId" = a.id AND data->>'type' = 'text.delta'
  ), '') AS text FROM "Attempt" a JOIN "Turn" t ON t.id = a."turnId" ORDER BY a."createdAt"`;

const options = readOptions();
const seed = new Random(options.seed);
const records = emptyRecords();
const samples: Sample[] = [];
/** People may begin attempts up to this number. */
let allowed = 0;
let begun = 0;
let finished = false;

async function until(condition: () => boolean | Promise<boolean>, limitMs = Infinity): Promise<void> {
  for (const deadline = Date.now() + limitMs; !(await condition()) && Date.now() < deadline; ) await sleep(25);
}

async function mayGoOn(): Promise<boolean> {
  while (begun >= allowed && !finished) await sleep(100);
  if (!finished) begun++;
  return !finished;
}

/** Whether an answer that this replica alone was asked for is live, and has shown text since then. */
function isAnswering(replica: number, since: number): boolean {
  return [...records.sightings.values()].some(
    ({ grewAt, to, replicas }) =>
      grewAt > since && to === Infinity && replicas.length > 0 && replicas.every((other) => other === replica),
  );
}

/** Each fault gets an equal share of the attempts, and waits within it until its victim is in mid-answer. */
async function injectFaults(cluster: Cluster): Promise<void> {
  const random = seed.fork("faults");
  const counts = { kill: options.kills, freeze: options.freezes, restart: options.restarts, hang: options.hangs };
  const plan = Object.entries(counts)
    .flatMap(([kind, count]) => Array.from({ length: count }, () => ({ kind, place: random.between(0, 1e9) })))
    .sort((one, other) => one.place - other.place);
  const share = options.attempts / plan.length;
  for (const [index, { kind }] of plan.entries()) {
    const victim = await cluster.nextVictim();
    allowed = Math.floor((index + 1) * share);
    const moment = allowed - random.between(0, share / 2);
    await until(() => begun >= moment);
    if (begun >= ((samples.length + 1) * options.attempts) / 10) {
      samples.push({ attempts: begun, ...(await cluster.memory()) });
      console.log(`${begun} attempts, ${index} faults, ${Math.round(process.uptime())} s`);
    }
    const since = Date.now();
    await until(() => {
      allowed = Math.max(allowed, begun + 1);
      return isAnswering(victim, since);
    });
    cluster.strike(kind as Fault["kind"], victim, random);
  }
  allowed = Infinity;
  await until(() => records.sightings.size >= options.attempts);
  finished = true;
  await cluster.recovered();
}

async function run(databaseUrl: string, cluster: Cluster): Promise<boolean> {
  const accounts = await Promise.all(Array.from({ length: ACCOUNTS }, () => cluster.apps[0].newUser()));
  const people = accounts
    .flatMap(({ cookie }) => Array<string>(PEOPLE_PER_ACCOUNT).fill(cookie))
    .map((cookie, number) => {
      const connection = new Connection(cluster, cookie, records, seed.fork(`connection ${number}`));
      return new Person(number, connection, records, seed.fork(`person ${number}`));
    });
  await Promise.all([injectFaults(cluster), ...people.map((person) => person.chat(mayGoOn))]);

  const recovering = `SELECT FROM "Attempt" WHERE "recoverAt" IS NOT NULL OR automatic AND "ownerId" IS NOT NULL`;
  await until(async () => (await query(databaseUrl, recovering)).length === 0, 60_000);
  const running = `SELECT FROM "Attempt" WHERE status IN ('connecting', 'streaming')`;
  await until(async () => (await query(databaseUrl, running)).length === 0, 15_000);
  samples.push({ attempts: begun, ...(await cluster.memory()) });
  const rows = await query<Stored>(databaseUrl, STORED);
  const findings = check(records, rows);
  if (report(records, rows, findings, samples)) return true;

  const logs = cluster.apps.map((app) => app.process.output().split("\n"));
  const evidence = { ...records, sightings: [...records.sightings], rows, findings, logs };
  delete process.env.TEST_FOLDER;
  const file = join(temporaryFolder(), "records.json");
  writeFileSync(file, JSON.stringify(evidence, null, 1));
  console.log(`\nThe records are in ${file}`);
  return false;
}

console.log(`Chaos with seed ${options.seed}`);
const folder = temporaryFolder();
process.env.TEST_FOLDER = folder;
const provider = await startProvider();
provider.onRequest(unreliableModel(records.rounds, seed.fork("model")));
const toolLuck = seed.fork("tools");
const { mcpServers } = await startToolServer((order) => {
  records.executions.push(order);
  const fails = toolLuck.chance(20);
  if (fails) records.errorsAfterEffect++;
  return sleep(toolLuck.between(0, 400), fails ? "error" : "done");
});
const { baseUrl } = provider;
const providers = ["responses", "chat", "anthropic"].map((api) => ({
  id: api,
  api,
  baseUrl,
  apiKeyEnv: "REPLICA",
  models: ["model"],
  idleTimeoutSeconds: 8,
}));

const postgres = await startOwnPostgres();
const cutShort = new Promise<never>((_, reject) => {
  for (const signal of ["SIGINT", "SIGTERM", "unhandledRejection"]) process.on(signal, reject);
  setTimeout(reject, options.minutes * 60_000, `The run did not end within ${options.minutes} minutes.`);
});
const running = Cluster.start(postgres, { providers, mcpServers }, records.faults).then((c) => run(postgres.url, c));
const passed = await Promise.race([running, cutShort]).catch(console.error);
await killLaunched();
await postgres.stop();
rmSync(folder, { recursive: true, force: true });
console.log(passed ? "\nEvery promise held." : "\nFailed.");
process.exit(passed ? 0 : 1);
