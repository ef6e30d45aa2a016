"use client";

import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";

export default function ErrorPage(): ReactNode {
  return (
    <Notice
      title="This page could not be shown"
      lead="The server or its database may be restarting. Your conversations are saved."
    >
      <Button look="primary" size="large" className="mt-6" onClick={() => location.reload()}>
        Reload
      </Button>
    </Notice>
  );
}
