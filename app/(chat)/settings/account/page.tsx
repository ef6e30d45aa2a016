import type { ReactNode } from "react";
import { AnswerSettings } from "@/components/account/answer-settings";
import { ApiKeys } from "@/components/account/api-keys";
import { Profile } from "@/components/account/profile";
import { onAccountPage } from "@/components/features";

export default function AccountPage(): ReactNode {
  return (
    <>
      <Profile />
      <AnswerSettings />
      <ApiKeys />
      {Object.entries(onAccountPage).map(([name, Panel]) => (
        <Panel key={name} />
      ))}
    </>
  );
}
