/** Something that the operator must put right. Its message names the cause and the fix, and is printed with no stack. */
export class SetupError extends Error {}
