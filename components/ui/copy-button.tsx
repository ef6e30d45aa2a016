import { Check, Copy } from "lucide-react";
import { type ReactNode, useState } from "react";
import { IconButton } from "./button";

/** With `html`, a program that takes rich text pastes that, and any other pastes `text`. */
type Props = { label: string; text: () => string; html?: () => string };

export function CopyButton({ label, text, html }: Props): ReactNode {
  const [copied, setCopied] = useState(false);
  const onClick = (): void => {
    setCopied(copy(text(), html?.()));
    setTimeout(() => setCopied(false), 1500);
  };
  return <IconButton label={copied ? "Copied" : label} icon={copied ? Check : Copy} onClick={onClick} />;
}

/** `navigator.clipboard` is missing on plain HTTP. Safari fires the copy event only while something is selected. */
function copy(text: string, html?: string): boolean {
  const fill = (event: ClipboardEvent): void => {
    event.clipboardData?.setData("text/plain", text);
    if (html) event.clipboardData?.setData("text/html", html);
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("copy", fill, true);
  getSelection()?.selectAllChildren(document.querySelector("dialog[open]") ?? document.body);
  const copied = document.execCommand("copy");
  getSelection()?.removeAllRanges();
  removeEventListener("copy", fill, true);
  return copied;
}
