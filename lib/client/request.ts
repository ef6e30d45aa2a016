import { ApiError, isApiError } from "@/lib/protocol/error";

/** How to reach Holdfast. With none of it, requests go to the page's own origin with its cookie. */
export type Server = { baseUrl?: string; fetch?: typeof fetch; headers?: HeadersInit };

type Options = {
  method?: "POST" | "DELETE";
  body?: object;
  idempotencyKey?: string;
  signal?: AbortSignal;
  server?: Server;
};

export function send(
  server: Server,
  path: string,
  init: RequestInit & { headers?: Record<string, string> },
): Promise<Response> {
  const { baseUrl = "", fetch = globalThis.fetch } = server;
  const headers = new Headers(server.headers);
  for (const [name, value] of Object.entries(init.headers ?? {})) headers.set(name, value);
  return fetch(baseUrl.replace(/\/$/, "") + path, { ...init, headers });
}

/** A GET, or a POST when there is a body. Every error that it throws has a message fit to show. */
export async function request<T>(
  path: string,
  { method, body, idempotencyKey, signal, server = {} }: Options = {},
): Promise<T> {
  const headers = {
    ...(body && { "Content-Type": "application/json" }),
    ...(idempotencyKey && { "Idempotency-Key": idempotencyKey }),
  };
  const init = { method: method ?? (body ? "POST" : "GET"), headers, body: JSON.stringify(body), signal };
  const response = await send(server, path, init).catch(unreachable);
  if (!response.ok) throw await errorOf(response);
  return response.json().catch(unreachable);
}

/** Reads our own errors, the sign-in library's flat ones, and a proxy's error page. */
export async function errorOf(response: Response): Promise<ApiError> {
  const body = await response.json().catch(() => null);
  const error: { code?: string; message?: string; userMessage?: string } = body?.error ?? body ?? {};
  const message =
    error.userMessage ?? error.message ?? `The server answered ${response.status}. Try again in a moment.`;
  return new ApiError(response.status, error.code ?? "http_error", message);
}

/** The server has answered, and would answer the same again. */
export function isRefusal(error: unknown): boolean {
  return isApiError(error) && error.status >= 400 && error.status < 500;
}

export const unreachableMessage = "The server could not be reached. Check your connection and try again.";

function unreachable(): never {
  throw new ApiError(0, "unreachable", unreachableMessage);
}

/** Gives a request the same key until it has succeeded, so that a double click or a lost reply creates one thing. */
export function createOnce(server?: Server): <T>(path: string, body: object) => Promise<T> {
  const keys = new Map<string, string>();
  return async <T>(path: string, body: object): Promise<T> => {
    const identity = path + JSON.stringify(body);
    // randomUUID is missing on plain HTTP.
    const idempotencyKey = keys.get(identity) ?? crypto.getRandomValues(new Uint32Array(4)).join("-");
    keys.set(identity, idempotencyKey);
    const created = await request<T>(path, { body, idempotencyKey, server, signal: AbortSignal.timeout(30_000) });
    keys.delete(identity);
    return created;
  };
}
