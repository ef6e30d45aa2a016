import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { startRuntime } from "@/lib/attempts/background";
import { processRuntime } from "@/lib/attempts/runtime";
import { prepareAuth } from "@/lib/auth/setup";
import { config } from "@/lib/config";
import { db } from "@/lib/db/client";
import { migrate } from "@/lib/db/migrate";
import { features } from "@/lib/features";
import { proxyGlobalFetch } from "@/lib/proxy";
import { sweepUntil } from "@/lib/team/retention";
import { flushTraces } from "@/lib/telemetry/traces";
import { closeTools, openTools } from "@/lib/tools/registry";
import { announce } from "./announce";
import { openDatabase } from "./database";
import { isCheckout, migrationsFolder } from "./paths";
import { type AppServer, listen } from "./server";

/** A database or tool server that has stopped answering must not keep the process from exiting. */
const HUNG_MS = 10_000;

/** The handlers stay, so a repeated signal does not shorten the drain. */
function stopSignal(): AbortSignal {
  const controller = new AbortController();
  for (const name of ["SIGTERM", "SIGINT", "SIGHUP"]) process.on(name, () => controller.abort());
  // A closed terminal or log pipe must not end the process before its answers are saved.
  for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});
  return controller.signal;
}

async function shutDown(server: AppServer, drain: (graceMs: number) => Promise<void>, graceMs: number): Promise<void> {
  console.log(`Stopping. Live answers have up to ${graceMs / 1000} s to finish.`);
  // The server stays open through the drain, so that clients can reconnect and health can say "not ready".
  await drain(graceMs);
  await Promise.all([server.close(), closeTools(), flushTraces()]);
  await db().$disconnect();
}

async function serveUntil(stop: AbortSignal, server: AppServer, onReady: typeof announce): Promise<void> {
  const setupLink = await prepareAuth();
  const drain = await startRuntime(processRuntime());
  openTools();
  void sweepUntil(stop);
  await server.serveApp();
  for (const feature of features()) {
    for (const warning of (await feature.warnings?.()) ?? []) console.warn(`Warning: ${warning}`);
  }
  await onReady(setupLink);
  if (!stop.aborted) await once(stop, "abort");
  const graceMs = config().settings.HOLDFAST_DRAIN_SECONDS * 1000;
  await Promise.race([shutDown(server, drain, graceMs), sleep(graceMs + HUNG_MS)]);
}

/** Everything that can refuse (settings, port, database, build) comes before the first change to the data. */
export async function start({ dev, onReady = announce }: { dev: boolean; onReady?: typeof announce }): Promise<void> {
  const { settings } = config();
  proxyGlobalFetch();
  const stop = stopSignal();
  const server = await listen(settings.HOST, settings.PORT, dev);
  settings.PORT = server.port;
  const database = await openDatabase({ exclusive: true });
  try {
    if (isCheckout && !dev) await (await import("./build")).buildIfChanged(stop);
    stop.throwIfAborted();
    await migrate(database.url, migrationsFolder);
    await serveUntil(stop, server, onReady);
  } catch (error) {
    if (!(stop.aborted && (error as Error).name === "AbortError")) throw error;
  } finally {
    await database.close();
  }
}
