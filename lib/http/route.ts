import { z } from "zod";
import { processRuntime, type Runtime } from "@/lib/attempts/runtime";
import { ownOrigins } from "@/lib/auth/origin";
import { type Caller, keyOf, requireUser } from "@/lib/auth/session";
import { isDatabaseError } from "@/lib/db/errors";
import { ApiError, isApiError, notFound } from "@/lib/protocol/error";
import { inSlowQueue } from "@/lib/team/slow-queue";
import { logError } from "@/lib/telemetry/logger";
import { readJson, validate } from "./body";

type Access = "anyone" | "user" | "admin";

/** What a route takes and gives. The OpenAPI document is made from these. */
export type RouteSpec<Body = unknown, Query = unknown, Who extends Access = Access> = {
  summary: string;
  /** `user` unless it says otherwise. */
  access?: Who;
  /** Whether an API key will do. Unless it says otherwise one will, except to change anything as an admin. */
  keys?: boolean;
  /** For a route that another site sends the browser to, and that has its own proof against forgery. */
  anyOrigin?: true;
  /** Its time in Postgres grows with what is stored, so it waits its turn in the slow queue. */
  slow?: true;
  body?: z.ZodType<Body>;
  maxBodyBytes?: number;
  query?: z.ZodType<Query>;
  /** The status and the schema of a JSON answer. */
  status?: number;
  answer?: z.ZodType;
  /** The schema of a 202, if it may answer with one. */
  accepted?: z.ZodType;
  /** The body is a file, which the handler reads. */
  upload?: true;
  /** Media types besides JSON that it may answer with. */
  produces?: string[];
  /** Optional request headers that the handler reads, and what each does. */
  headers?: Record<string, string>;
  /** For a route whose callers expect errors in another shape. */
  errorBody?: (error: ApiError) => object;
};

export type Call<Body = unknown, Query = unknown, Who extends Access = "user"> = {
  request: Request;
  runtime: Runtime;
  user: Who extends "anyone" ? null : Caller;
  /** The `[id]` in the path. */
  id: string;
  body: Body;
  query: Query;
};

type Handler = (request: Request, context: { params: Promise<{ id?: string }> }) => Promise<Response>;

const uuid = z.guid();

/** Checks the origin, the person and the input, then calls `handle`. What that returns is sent as JSON. */
export function route<Body = undefined, Query = undefined, Who extends Access = "user">(
  spec: RouteSpec<Body, Query, Who>,
  handle: (call: Call<Body, Query, Who>) => Promise<unknown>,
): Handler & { spec: RouteSpec } {
  const handler: Handler = async (request, context) => {
    try {
      if (!spec.anyOrigin) checkOrigin(request);
      const user = spec.access === "anyone" ? null : await authorise(request, spec);
      const { id } = (await context.params) ?? {};
      if (id !== undefined && !uuid.safeParse(id).success) throw notFound("resource");
      const query = spec.query && validate(spec.query, Object.fromEntries(new URL(request.url).searchParams));
      const body = spec.body && validate(spec.body, await readJson(request, spec.maxBodyBytes));
      const call = { request, runtime: processRuntime(), user, id: id?.toLowerCase(), body, query } as Call<
        Body,
        Query,
        Who
      >;
      // A change is made even if its caller has left.
      const signal = request.method === "GET" ? request.signal : undefined;
      const answer = await (spec.slow && user ? inSlowQueue(user.id, () => handle(call), signal) : handle(call));
      if (answer instanceof Response) return answer;
      return Response.json(answer ?? {}, { status: spec.status, headers: { "Cache-Control": "no-store" } });
    } catch (error) {
      return errorResponse(error, spec.errorBody);
    }
  };
  return Object.assign(handler, { spec });
}

function checkOrigin({ headers }: Request): void {
  const origin = headers.get("origin");
  // Another site cannot have a browser send a key, and editors that are built on one send origins of their own.
  if (origin === null || keyOf(headers) || ownOrigins(headers).includes(origin)) return;
  throw new ApiError(403, "foreign_origin", "This request came from another site. Behind a proxy, set APP_URL.");
}

async function authorise(request: Request, { access, keys }: RouteSpec): Promise<Caller> {
  const adminOnly = access === "admin";
  const user = await requireUser(request.headers);
  if (adminOnly && user.role !== "admin") throw new ApiError(403, "admin_only", "Only an admin may do this.");
  if (user.withKey && !(keys ?? (!adminOnly || request.method === "GET"))) {
    throw new ApiError(403, "key_not_enough", "An API key cannot do this. Sign in.");
  }
  return user;
}

export function errorResponse(thrown: unknown, errorBody = ownErrorBody): Response {
  const error = explain(thrown);
  const headers = error.retryAfterSeconds ? { "Retry-After": String(error.retryAfterSeconds) } : undefined;
  return Response.json(errorBody(error), { status: error.status, headers });
}

function ownErrorBody({ code, message, userMessage }: ApiError): object {
  return { error: { code, message, userMessage } };
}

function explain(error: unknown): ApiError {
  if (isApiError(error)) return error;
  logError("a request failed", error);
  return isDatabaseError(error)
    ? new ApiError(503, "database_unavailable", "The database is not taking requests. Try again shortly.", 1)
    : new ApiError(500, "internal_error", "Something went wrong in the server. Its log has the place.");
}
