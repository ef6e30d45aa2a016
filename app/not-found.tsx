import Link from "next/link";
import type { ReactNode } from "react";
import { Notice } from "@/components/ui/notice";

export default function NotFound(): ReactNode {
  return (
    <Notice title="Page not found" lead="There is nothing at this address.">
      <Link href="/" className="mt-6 inline-block font-medium text-accent underline">
        Start a conversation
      </Link>
    </Notice>
  );
}
