import type { ReactNode } from "react";
import { Invitations } from "@/components/admin/invitations";
import { PeopleList } from "@/components/admin/people-list";

export default function PeoplePage(): ReactNode {
  return (
    <>
      <Invitations />
      <PeopleList />
    </>
  );
}
