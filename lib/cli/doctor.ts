import { config } from "@/lib/config";
import { SetupError } from "@/lib/config/setup-error";
import { withConnection } from "@/lib/db/connect";
import { checkProvider, type Finding } from "@/lib/models/check-provider";
import { withDatabase } from "./database";
import { printable } from "./printable";

/** Checks the database and every provider at once, and prints each finding as it comes. True if all is well. */
export async function doctor(): Promise<boolean> {
  const { providers } = config();
  if (providers.length === 0) {
    console.log(
      "note  No provider is set, so only the simulated model answers. Set OPENAI_API_KEY or OPENAI_BASE_URL.",
    );
  }
  const results = await Promise.all([
    checkDatabase().then((finding) => report("database", finding)),
    ...providers.map(async (provider) => report(`provider ${provider.id}`, await checkProvider(provider))),
  ]);
  return results.every(Boolean);
}

function report(subject: string, { ok, message }: Finding): boolean {
  console.log(printable(`${ok ? "ok  " : "FAIL"}  ${subject}: ${message}`));
  return ok;
}

async function checkDatabase(): Promise<Finding> {
  const query =
    "SELECT current_setting('server_version') AS version, current_setting('transaction_read_only') AS frozen";
  try {
    const { rows } = await withDatabase((url) => withConnection(url, (client) => client.query(query)));
    const { version, frozen } = rows[0];
    if (frozen === "on") return { ok: false, message: "It is read-only. Point DATABASE_URL at the primary." };
    return { ok: true, message: `Postgres ${version} answered.` };
  } catch (error) {
    if (error instanceof SetupError) return { ok: false, message: error.message };
    throw error;
  }
}
