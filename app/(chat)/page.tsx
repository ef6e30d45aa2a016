import type { ReactNode } from "react";
import { brand } from "@/components/brand";

export default function NewConversationPage(): ReactNode {
  return <h1>{brand.name}</h1>;
}
