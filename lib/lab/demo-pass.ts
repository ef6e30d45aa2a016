import { once } from "@/lib/config/once";

type Account = { email: string; password: string };

/** By one-time token, the account to sign in as. It is in memory, and only `holdfast demo` ever puts one here. */
export const demoPasses = once("demoPasses", () => new Map<string, Account>());
