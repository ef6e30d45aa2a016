import type { ReactNode } from "react";
import { ApiKeys } from "@/components/account/api-keys";
import { Profile } from "@/components/account/profile";

export default function AccountPage(): ReactNode {
  return (
    <>
      <Profile />
      <ApiKeys />
    </>
  );
}
