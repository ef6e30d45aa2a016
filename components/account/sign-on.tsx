import { Building2 } from "lucide-react";
import type { ReactNode } from "react";
import { ErrorNote } from "@/components/ui/note";

// The words are ours. Anybody can write a link to this page, so its query is never shown.
const signOnErrors = new Map([
  ["not_admitted", "Your account is not in a domain or group that may sign in here. Ask an admin."],
  [
    "not_work_account",
    "That Google account is not one of your organisation's. Use your work account, or ask an admin.",
  ],
  ["email_unverified", "Your identity provider has not verified your email. Verify it there, and try again."],
  ["email_not_found", "Your identity provider did not give your email. Ask an admin."],
  ["account_not_linked", "Your email has an account here, and the identity provider did not show that it is yours."],
  [
    "too_many_groups",
    "You are in so many groups that your identity provider left them out. Nothing here has changed. Ask an admin to have it send only this app's groups.",
  ],
  ["account_disabled", "This account is disabled. Ask an admin."],
  ["access_denied", "The identity provider did not let you through."],
  ["provider_unavailable", "The identity provider could not be reached. Try again in a moment."],
]);

/** The link is to `appUrl`, since the provider sends people back there, and must find the cookie set on the way out. */
export function SignOn({ appUrl, next = "/", error }: { appUrl: string; next?: string; error?: string }): ReactNode {
  return (
    <div className="mt-8 flex flex-col gap-4 text-left">
      {error && <ErrorNote>{signOnErrors.get(error) ?? "Sign-on did not work. Try again, or ask an admin."}</ErrorNote>}
      <a
        href={`${appUrl}/api/auth/sign-in/oidc${next === "/" ? "" : `?${new URLSearchParams({ next })}`}`}
        className="flex h-10 pointer-coarse:h-11 items-center justify-center gap-2 rounded-lg border bg-raised font-medium text-sm transition hover:bg-wash"
      >
        <Building2 className="size-4" /> Continue with single sign-on
      </a>
    </div>
  );
}
