import type { WireError } from "./writer";

export const simulatedError: WireError = {
  type: "server_error",
  code: "server_error",
  message: "The server had an error while it was writing the answer (simulated).",
};

export function frame(data: object | string, event?: string): string {
  const text = typeof data === "string" ? data.replaceAll("\n", "\ndata: ") : JSON.stringify(data);
  return `${event ? `event: ${event}\n` : ""}data: ${text}\n\n`;
}

/** Arguments arrive in fragments, as they do from a real model. */
export function fragments(json: string): string[] {
  return json.match(/.{1,16}/gsu) ?? [];
}
