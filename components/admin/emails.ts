/** The addresses in a list as people paste it: one a line, between commas, or as "Name <address>" from a mail program. */
export function emailsIn(text: string): string[] {
  const withoutNames = text.replace(
    /("[^"\n]*"|[^<>@;\n]*)\s*<([^<>]*)>/g,
    (entry, _name, address: string, at: number) =>
      // The start of what looks like a name may be the end of the address before it.
      text[at - 1] === "@" ? `${/^[^\s,]*/.exec(entry)?.[0]} ${address} ` : ` ${address} `,
  );
  return [
    ...new Set(
      withoutNames
        .toLowerCase()
        .split(/[\s,;]+/)
        .filter(Boolean),
    ),
  ];
}
