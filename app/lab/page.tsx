import "@/components/lab/lab.css";
import type { Metadata } from "next";
import { headers } from "next/headers";
import { notFound, redirect } from "next/navigation";
import type { ReactNode } from "react";
import { Lab } from "@/components/lab/lab";
import { currentUser } from "@/lib/auth/session";
import { config } from "@/lib/config";
import { labScenarios } from "@/lib/lab/scenarios";

export const metadata: Metadata = { title: "Failure Lab" };

export default async function LabPage(): Promise<ReactNode> {
  const user = await currentUser(await headers());
  if (!config().settings.HOLDFAST_LAB) notFound();
  if (!user) redirect("/sign-in");
  return <Lab scenarios={labScenarios} admin={user.role === "admin"} />;
}
