const limit = { rows: 200, size: 1_000_000 };

/** Splits rows between statements. Encoding or decoding one blocks the process, so none may be large. */
export function* batches<Row>(rows: Iterable<Row>, sizeOf: (row: Row) => number): Generator<Row[]> {
  let batch: Row[] = [];
  let size = 0;
  for (const row of rows) {
    batch.push(row);
    size += sizeOf(row);
    if (batch.length < limit.rows && size < limit.size) continue;
    yield batch;
    batch = [];
    size = 0;
  }
  if (batch.length > 0) yield batch;
}
