/** Sent as a user message after the saved text, because some models refuse a history that ends in their own turn. */
export const continueInstruction =
  "Your last answer was cut off. Continue from exactly where it stopped, even in the middle of a sentence or a code block. Repeat nothing, and add no introduction.";
