// Anybody can make a personal Google account on a work address, and Google goes on calling that address verified
// after they have lost it. Only the claim `hd` says that an organisation manages the account.

type Claims = Record<string, unknown>;

/** Google uses both spellings. */
export function isGoogle({ iss }: Claims): boolean {
  return iss === "https://accounts.google.com" || iss === "accounts.google.com";
}

/** The domain that Google hosts the account for. A personal account has none, unless its address is at Gmail. */
export function googleDomain({ hd, email }: Claims): string | undefined {
  if (typeof hd === "string") return hd.toLowerCase();
  return /@gmail\.com$/i.test(String(email)) ? "gmail.com" : undefined;
}
