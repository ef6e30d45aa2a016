/** One part of the benchmark. It gives its figures twice: for `--json`, and as Markdown. Progress goes to stderr. */
export type Suite = (context: { runs: number; postgresPid: number }) => Promise<{ data: unknown; report: string }>;
