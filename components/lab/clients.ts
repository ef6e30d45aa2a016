import type { ClientKind } from "@/lib/lab/schemas";

export const clients: Record<ClientKind, { name: string; choice: string; rule: string }> = {
  careful: {
    name: "Typical client",
    choice: "Like the SDKs",
    rule: "It heeds all that the OpenAI and Vercel SDKs would tell it.",
  },
  erasing: {
    name: "Careless client",
    choice: "Erases",
    rule: "When a stream fails or breaks off, it swaps the answer for an error.",
  },
  trusting: {
    name: "Careless client",
    choice: "Trusts",
    rule: "When the bytes stop without an error, it calls the answer finished.",
  },
};
