import type { KeyboardEvent } from "react";

/** Whether a key belongs to an IME. Safari ends the composition before the Enter that confirms it, which only the key code gives away. */
export function isComposing(event: KeyboardEvent): boolean {
  return event.nativeEvent.isComposing || event.keyCode === 229;
}

/** Enter sends, except with Shift, in an IME, and on a touch screen, which has no other key for a new line. */
export function isSendKey(event: KeyboardEvent): boolean {
  return event.key === "Enter" && !event.shiftKey && !isComposing(event) && !matchMedia("(pointer: coarse)").matches;
}
