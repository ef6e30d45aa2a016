import type { ReactNode } from "react";
import { Notice } from "@/components/ui/notice";

export default function LinkUsed(): ReactNode {
  return (
    <Notice
      title="This link has been used"
      lead="It signs in one browser, once. Go on in that browser, or start the demo again for a new link."
    />
  );
}
