const days = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });
const moments = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "medium" });

export const dayOf = (time: string | null): string => (time ? days.format(new Date(time)) : "Never");

export const momentOf = (time: string): string => moments.format(new Date(time));
