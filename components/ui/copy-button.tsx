import { Check, Copy } from "lucide-react";
import { type ReactNode, useState } from "react";
import { IconButton } from "./button";

export function CopyButton({ label, text }: { label: string; text: () => string }): ReactNode {
  const [copied, setCopied] = useState(false);
  const onClick = (): void => {
    setCopied(copy(text()));
    setTimeout(() => setCopied(false), 1500);
  };
  return <IconButton label={copied ? "Copied" : label} icon={copied ? Check : Copy} onClick={onClick} />;
}

/** `navigator.clipboard` is missing on plain HTTP. Safari fires the copy event only while something is selected. */
function copy(text: string): boolean {
  const fill = (event: ClipboardEvent): void => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", fill);
  getSelection()?.selectAllChildren(document.querySelector("dialog[open]") ?? document.body);
  const copied = document.execCommand("copy");
  getSelection()?.removeAllRanges();
  document.removeEventListener("copy", fill);
  return copied;
}
