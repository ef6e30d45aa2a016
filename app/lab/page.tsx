import "@/components/lab/lab.css";
import type { Metadata } from "next";
import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { Lab } from "@/components/lab/lab";
import { pageUser } from "@/lib/auth/page-user";
import { config } from "@/lib/config";
import { labScenarios } from "@/lib/lab/scenarios";

export const metadata: Metadata = { title: "Failure Lab" };

export default async function LabPage(): Promise<ReactNode> {
  if (!config().settings.HOLDFAST_LAB) notFound();
  const user = await pageUser();
  return <Lab scenarios={labScenarios} admin={user.role === "admin"} />;
}
