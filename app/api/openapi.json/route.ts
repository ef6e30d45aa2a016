import { brand } from "@/components/brand";
import { describeApi, type Routes } from "@/lib/http/openapi";
import { route } from "@/lib/http/route";

// Found at build time, so a new route is described without being listed anywhere.
const files = import.meta.glob(["/app/api/**/route.ts", "!/app/api/openapi.json/route.ts"]);

export const GET = route({ summary: "This document", access: "anyone" }, async () => {
  const loading = Object.entries(files).map(async ([file, load]) => [
    file.slice("/app".length, -"/route.ts".length),
    await load(),
  ]);
  return describeApi(brand.name, Object.fromEntries(await Promise.all(loading)) as Routes);
});
