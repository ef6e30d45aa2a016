/** An error that the caller can act on. It reaches them as `{error: {code, message}}`. */
export class ApiError extends Error {
  override readonly name = "ApiError";

  /** The message without the names of fields, for a page to show. */
  userMessage?: string;
  /** The field at fault, if it is one. */
  field?: string;

  constructor(
    readonly status: number,
    readonly code: string,
    message: string,
    readonly retryAfterSeconds?: number,
  ) {
    super(message);
  }
}

/** By name, because the launcher and the routes each load their own copy of the class. */
export function isApiError(error: unknown): error is ApiError {
  return error instanceof Error && error.name === "ApiError";
}

/** Somebody else's resource gets the same answer as one that does not exist. */
export function notFound(thing: string): ApiError {
  return new ApiError(404, "not_found", `There is no such ${thing}.`);
}
