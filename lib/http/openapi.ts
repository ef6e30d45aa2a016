import { z } from "zod";
import { version } from "@/package.json";
import type { RouteSpec } from "./route";

/** Route files by their address, such as `/api/attempts/[id]`. */
export type Routes = Record<string, Record<string, { spec?: RouteSpec }>>;

const errorSchema = z.object({ error: z.object({ code: z.string(), message: z.string() }) });

export function describeApi(title: string, routes: Routes): object {
  const paths = Object.entries(routes).flatMap(([path, handlers]) => {
    const operations = Object.entries(handlers).flatMap(([method, { spec }]) =>
      spec ? [[method.toLowerCase(), operation(path, spec)]] : [],
    );
    return operations.length > 0 ? [[path.replace("[id]", "{id}"), Object.fromEntries(operations)]] : [];
  });
  return {
    openapi: "3.1.0",
    info: { title, version },
    paths: Object.fromEntries(paths),
    components: {
      securitySchemes: {
        session: { type: "apiKey", in: "cookie", name: "holdfast.session_token" },
        key: { type: "http", scheme: "bearer" },
      },
      responses: { error: { description: "An error, with its cause", content: json(errorSchema, "output") } },
    },
  };
}

function operation(path: string, spec: RouteSpec): object {
  const {
    summary,
    access,
    keys,
    body,
    query,
    status = 200,
    answer,
    accepted,
    upload,
    produces = [],
    headers = {},
  } = spec;
  const { properties = {}, required = [] } = query ? jsonSchema(query, "input") : {};
  const parameters = [
    ...(path.includes("[id]")
      ? [{ in: "path", name: "id", required: true, schema: { type: "string", format: "uuid" } }]
      : []),
    ...Object.entries(properties).map(([name, schema]) => ({
      in: "query",
      name,
      required: required.includes(name),
      schema,
    })),
    ...Object.entries(headers).map(([name, description]) => ({
      in: "header",
      name,
      description,
      schema: { type: "string" },
    })),
  ];
  const content = { ...(answer && json(answer, "output")), ...Object.fromEntries(produces.map((type) => [type, {}])) };
  return {
    summary,
    description: access === "admin" ? "For admins." : undefined,
    tags: [path.split("/")[2]],
    security: access === "anyone" ? [] : [{ session: [] }, ...(keys === false ? [] : [{ key: [] }])],
    parameters,
    requestBody: upload ? { content: { "application/octet-stream": {} } } : body && { content: json(body, "input") },
    responses: {
      [status]: { description: "Success", content },
      ...(accepted && { 202: { description: "Accepted", content: json(accepted, "output") } }),
      default: { $ref: "#/components/responses/error" },
    },
  };
}

function json(schema: z.ZodType, io: "input" | "output"): object {
  return { "application/json": { schema: jsonSchema(schema, io) } };
}

function jsonSchema(schema: z.ZodType, io: "input" | "output"): z.core.JSONSchema.BaseSchema {
  const { $schema: _dialect, ...rest } = z.toJSONSchema(schema, { io, unrepresentable: "any" });
  return rest;
}
