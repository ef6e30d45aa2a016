import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { QueryResultRow } from "pg";
import { stringify } from "yaml";
import { ADMIN, Client, signIn } from "@/lib/testing/client";
import { createDatabase, query } from "@/lib/testing/database";
import { temporaryFolder } from "@/lib/testing/folders";
import { type Env, type Launched, launch } from "./launch";

export type AppOptions = {
  /** Settings. `undefined` unsets one; without DATABASE_URL the app runs a private Postgres. */
  env?: Env;
  /** The content of holdfast.yaml. */
  yaml?: object;
  /** The folder of another checkout to run. */
  checkout?: string;
};

/** A real Holdfast process, on a free port. */
export class App {
  url = "";
  process!: Launched;
  readonly folder = temporaryFolder();
  private adminCookie?: Promise<string>;

  constructor(private readonly options: AppOptions & { env: Env }) {
    if (options.yaml) writeFileSync(join(this.folder, "holdfast.yaml"), stringify(options.yaml));
  }

  get databaseUrl(): string {
    const url = this.options.env.DATABASE_URL;
    if (!url) throw new Error("This app runs a private Postgres.");
    return url;
  }

  /** After `stop` or `kill`, starts it again on the same port and database. */
  async start(env: Env = {}): Promise<this> {
    const PORT = this.url ? new URL(this.url).port : "0";
    this.process = launch(["start"], this.folder, { PORT, ...this.options.env, ...env }, this.options.checkout);
    const [, port] = await this.process.printed(/ready at http:\S+:(\d+)\D/);
    this.url = `http://127.0.0.1:${port}`;
    return this;
  }

  /** Drains, and gives the exit code. */
  stop(): Promise<number | null> {
    this.process.child.kill("SIGTERM");
    return this.process.exited;
  }

  async kill(): Promise<void> {
    this.process.child.kill("SIGKILL");
    await this.process.exited;
  }

  /** Another process on the same database. `client.on(replica.url)` takes a session there. */
  replica(env: Env = {}): Promise<App> {
    return new App({ ...this.options, env: { ...this.options.env, ...env } }).start();
  }

  /** Signs in only once, because sign-in is rate limited. */
  async admin(): Promise<Client> {
    this.adminCookie ??= signIn(this.url, ADMIN).then(({ cookie }) => cookie);
    return new Client(this.url, await this.adminCookie);
  }

  /** A new ordinary account, signed in. */
  async newUser(email = `${crypto.randomUUID()}@example.com`): Promise<Client> {
    const account = { email, password: ADMIN.password };
    await (await this.admin()).post("/api/auth/admin/create-user", { ...account, name: "Test user" });
    return signIn(this.url, account);
  }

  query<Row extends QueryResultRow>(sql: string, values?: unknown[]): Promise<Row[]> {
    return query<Row>(this.databaseUrl, sql, values);
  }
}

/** By default: a new database, an admin, and the demo model at full speed. */
export async function startApp({ env = {}, ...options }: AppOptions = {}): Promise<App> {
  const defaults = {
    DATABASE_URL: "DATABASE_URL" in env ? undefined : await createDatabase(),
    HOLDFAST_DEMO_DELAY_MS: "1",
    // A request for a title would come between those that a test expects.
    HOLDFAST_TITLES: "false",
    HOLDFAST_ADMIN_EMAIL: ADMIN.email,
    HOLDFAST_ADMIN_PASSWORD: ADMIN.password,
  };
  return new App({ env: { ...defaults, ...env }, ...options }).start();
}
