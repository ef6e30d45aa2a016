import { headers } from "next/headers";
import { redirect } from "next/navigation";
import { pageOfThisSite, signInPath } from "@/lib/protocol/sign-in";
import { type Caller, currentUser } from "./session";

/** For a page: its reader, or else a trip to the sign-in page that comes back here. */
export async function pageUser(): Promise<Caller> {
  const sent = await headers();
  return (await currentUser(sent)) ?? redirect(signInPath(pageOfThisSite(sent.get("x-holdfast-page"))));
}
