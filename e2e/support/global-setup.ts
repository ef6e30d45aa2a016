import { createTemplate, query } from "@/lib/testing/database";
import startTestPostgres from "@/lib/testing/postgres";

/** Nothing here has to outlive the machine. The tests that crash Postgres start one of their own, as it ships. */
export default async function setUp(): Promise<() => Promise<void>> {
  const remove = await startTestPostgres();
  const url = process.env.TEST_POSTGRES_URL as string;
  for (const setting of ["fsync", "full_page_writes"]) await query(url, `ALTER SYSTEM SET ${setting} = off`);
  await query(url, "SELECT pg_reload_conf()");
  await createTemplate(url);
  return remove;
}
