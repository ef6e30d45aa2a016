/** One part of the benchmark. It gives its figures twice: for `--json`, and as Markdown. Progress goes to stderr. */
export type Suite = (context: {
  runs: number;
  /** Words in the names of the only cases to run, for a suite that has cases. For `compare`, numbers of streams. */
  only?: string;
  /** The folder of another checkout, to compare with. */
  against?: string;
  postgresPid: number;
}) => Promise<{ data: unknown; report: string }>;
