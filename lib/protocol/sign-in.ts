/** The sign-in page, which then leads back to `page`. `ended` has it say why the person is there. */
export function signInPath(page: string, ended = false): string {
  const query = new URLSearchParams({ ...(page !== "/" && { next: page }), ...(ended && { ended: "1" }) }).toString();
  return query ? `/sign-in?${query}` : "/sign-in";
}

/** Anybody can write a link to the sign-in page, so where it leads is only ever one of our own pages. */
export function pageOfThisSite(next: unknown): string {
  const site = "http://site.invalid";
  if (typeof next !== "string" || next.length > 1000 || !next.startsWith("/") || !URL.canParse(next, site)) return "/";
  const { origin, pathname, search } = new URL(next, site);
  return origin === site && !/^\/(\/|api\b|sign-in\b)/.test(pathname) ? pathname + search : "/";
}
