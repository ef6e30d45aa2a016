import type { ReactNode } from "react";
import { AnswerSettings } from "@/components/account/answer-settings";
import { ApiKeys } from "@/components/account/api-keys";
import { Profile } from "@/components/account/profile";

export default function AccountPage(): ReactNode {
  return (
    <>
      <Profile />
      <AnswerSettings />
      <ApiKeys />
    </>
  );
}
