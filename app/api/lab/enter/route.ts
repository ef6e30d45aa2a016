import { z } from "zod";
import { auth } from "@/lib/auth/better-auth";
import { currentUser } from "@/lib/auth/session";
import { demoPasses } from "@/lib/lab/demo-pass";
import { labRoute } from "@/lib/lab/route";

export const GET = labRoute(
  {
    summary: "Sign in to `holdfast demo` with its one-time link",
    access: "anyone",
    query: z.object({ token: z.string() }),
    status: 303,
  },
  async ({ request, query: { token } }) => {
    const account = demoPasses().get(token);
    demoPasses().delete(token);
    const signedIn = account && (await auth().api.signInEmail({ body: account, returnHeaders: true }));
    const headers = new Headers(signedIn?.headers);
    headers.set("Location", account || (await currentUser(request.headers)) ? "/lab" : "/lab/link-used");
    return new Response(null, { status: 303, headers });
  },
);
