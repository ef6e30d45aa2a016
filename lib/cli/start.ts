import { once } from "node:events";
import { prepareAuth } from "@/lib/auth/setup";
import { config } from "@/lib/config";
import { db } from "@/lib/db/client";
import { migrate } from "@/lib/db/migrate";
import { announce } from "./announce";
import { openDatabase } from "./database";
import { isCheckout, migrationsFolder } from "./paths";
import { type AppServer, listen } from "./server";

/** The handlers stay, so a repeated signal does not shorten the drain. */
function stopSignal(): AbortSignal {
  const controller = new AbortController();
  for (const name of ["SIGTERM", "SIGINT", "SIGHUP"]) process.on(name, () => controller.abort());
  // A closed terminal or log pipe must not end the process before its answers are saved.
  for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});
  return controller.signal;
}

async function serveUntil(stop: AbortSignal, server: AppServer): Promise<void> {
  const setupLink = await prepareAuth();
  await server.serveApp();
  await announce(setupLink);
  if (!stop.aborted) await once(stop, "abort");
  await server.close();
  await db().$disconnect();
}

/** Everything that can refuse (settings, port, database, build) comes before the first change to the data. */
export async function start({ dev }: { dev: boolean }): Promise<void> {
  const { settings } = config();
  const stop = stopSignal();
  const server = await listen(settings.HOST, settings.PORT, dev);
  settings.PORT = server.port;
  const database = await openDatabase({ exclusive: true });
  try {
    if (isCheckout && !dev) await (await import("./build")).buildIfChanged(stop);
    stop.throwIfAborted();
    await migrate(database.url, migrationsFolder);
    await serveUntil(stop, server);
  } catch (error) {
    if (!(stop.aborted && (error as Error).name === "AbortError")) throw error;
  } finally {
    await database.close();
  }
}
