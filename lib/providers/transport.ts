import { readFileSync } from "node:fs";
import type { Readable } from "node:stream";
import OpenAI from "openai";
import { Agent, type Dispatcher, EnvHttpProxyAgent, request } from "undici";
import { once } from "@/lib/config/once";
import { type ProviderConfig, vendorOf } from "@/lib/config/providers";
import { onread, socketsByBody } from "./sockets";
import type { WireResponse } from "./types";

/** Carries a request that the SDK has built: the network, or the simulated model. */
export type Carrier = (url: string, init: RequestInit) => Promise<WireResponse>;

type Connection = { client: OpenAI; network: Carrier };
type Call = { path: string; body?: unknown; signal: AbortSignal; carrier?: Carrier };

const connections = once("providers.connections", () => new WeakMap<ProviderConfig, Connection>());

/**
 * Makes one request through the SDK and returns the answer unread, whatever its status. The body stays a Node
 * stream, because web streams would cost more per delta than everything else in a round.
 */
export async function send(provider: ProviderConfig, { path, body, signal, carrier }: Call): Promise<WireResponse> {
  const connection = connections().get(provider) ?? connect(provider);
  let response: WireResponse | undefined;
  const carry = async (url: string, init: RequestInit): Promise<void> => {
    response = await (carrier ?? connection.network)(url, init);
    // The body can fail before its reader is attached, who then finds it destroyed.
    response.body.on("error", () => {});
  };
  const fetchOptions = { carry } as object;
  await connection.client.request({ method: body ? "post" : "get", path, body, signal, fetchOptions }).asResponse();
  return response as WireResponse;
}

/** Reads at most `limit` bytes. A body that breaks off gives what had come. */
export async function readText(body: Readable, limit: number, signal: AbortSignal): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  const stop = (): void => void body.destroy();
  signal.addEventListener("abort", stop);
  try {
    for await (const chunk of body) {
      chunks.push(chunk);
      size += chunk.length;
      if (size >= limit) break;
    }
  } catch {
    // The status has already told the caller what happened.
  }
  signal.removeEventListener("abort", stop);
  return new TextDecoder().decode(Buffer.concat(chunks).subarray(0, limit));
}

function connect(provider: ProviderConfig): Connection {
  const url = new URL(provider.baseUrl);
  const path = provider.api === "anthropic" && url.pathname === "/" ? "/v1" : url.pathname;
  const client = new OpenAI({
    baseURL: url.origin + path,
    // The SDK insists on a key. The real one is among the headers.
    apiKey: "unused",
    adminAPIKey: null,
    organization: null,
    project: null,
    defaultHeaders: headersFor(provider),
    defaultQuery: {
      ...Object.fromEntries(url.searchParams),
      ...(provider.apiVersion && { "api-version": provider.apiVersion }),
    },
    // Hidden retries would falsify the attempt's record, and the round's idle timer is the only clock.
    maxRetries: 0,
    timeout: 2 ** 31 - 1,
    logLevel: "off",
    async fetch(target, init) {
      const { carry, ...rest } = init as RequestInit & { carry: (url: string, init: RequestInit) => Promise<void> };
      await carry(String(target), rest);
      return new Response();
    },
  });
  const connection = { client, network: networkFor(provider, url) };
  connections().set(provider, connection);
  return connection;
}

function headersFor(provider: ProviderConfig): Record<string, string | null> {
  const { api, apiKey } = provider;
  const usual = api === "anthropic" ? "x-api-key" : vendorOf(provider) === "azure" ? "api-key" : "authorization";
  const keyHeader = provider.apiKeyHeader?.toLowerCase() ?? usual;
  // The SDK would send these to every provider, though they are meant for one.
  const inherited = provider.id === "openai" ? [] : (process.env.OPENAI_CUSTOM_HEADERS?.match(/[\w-]+(?=\s*:)/g) ?? []);
  return {
    ...Object.fromEntries(inherited.map((name) => [name.toLowerCase(), null])),
    authorization: null,
    "accept-encoding": "identity",
    ...(api === "anthropic" && { "anthropic-version": "2023-06-01" }),
    ...(apiKey && { [keyHeader]: keyHeader === "authorization" ? `Bearer ${apiKey}` : apiKey }),
    ...provider.headers,
  };
}

function networkFor(provider: ProviderConfig, { hostname }: URL): Carrier {
  const options = {
    // Both default to 300 seconds, which would overrule a longer idle timeout.
    headersTimeout: 0,
    bodyTimeout: 0,
    connect: {
      onread,
      timeout: (provider.connectTimeoutSeconds ?? 10) * 1000,
      ...(provider.caFile && { ca: readFileSync(provider.caFile) }),
    },
  };
  const loopback = /^(localhost|127(\.\d+){3}|\[::1\])$/.test(hostname);
  const dispatcher = loopback ? new Agent(options) : new EnvHttpProxyAgent({ ...options, proxyTunnel: false });
  const sockets = socketsByBody();

  // `request` follows no redirect, so the key goes to the configured host alone.
  return async (url, init) => {
    const sent = Buffer.from((init.body as string | undefined) ?? "");
    const { statusCode, headers, body } = await request(url, {
      dispatcher,
      method: init.method as Dispatcher.HttpMethod,
      headers: Object.fromEntries(init.headers as Headers),
      body: sent,
      signal: init.signal,
    });
    return {
      status: statusCode,
      headers: new Headers(headers as Record<string, string>),
      body,
      source: sockets.get(sent),
    };
  };
}
