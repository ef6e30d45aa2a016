/** The buckets of the dashboard's and the metrics' timings. One more bucket holds what is beyond the last bound. */
export const timeBoundsMs = [50, 100, 250, 500, 1000, 2000, 5000, 10_000, 30_000, 60_000];
