import { addAbortSignal } from "node:stream";
import OpenAI from "openai";
import { once } from "@/lib/config/once";
import { type ProviderConfig, vendorOf } from "@/lib/config/providers";
import { networkFor, toWebStream } from "./network";
import type { Transport } from "./types";

const maxErrorBytes = 64_000;

const connections = once(
  "providerConnections",
  () => new WeakMap<ProviderConfig, { client: OpenAI; network: Transport }>(),
);

/** The SDK's client for a provider, of any dialect. `wrap` puts another transport in front of the network. */
export function clientFor(provider: ProviderConfig, wrap?: (network: Transport) => Transport): OpenAI {
  const connection = connections().get(provider) ?? connect(provider);
  connections().set(provider, connection);
  const { client, network } = connection;
  return wrap ? client.withOptions({ fetch: fetchOver(wrap(network), provider) }) : client;
}

/** Reads at most `limit` bytes. A body that breaks off gives what had come. */
export async function readText(body: AsyncIterable<Uint8Array> | null, limit: number): Promise<string> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  try {
    for await (const chunk of body ?? []) {
      chunks.push(chunk);
      size += chunk.length;
      if (size >= limit) break;
    }
  } catch {
    // The status has already told the caller what happened.
  }
  return new TextDecoder().decode(Buffer.concat(chunks).subarray(0, limit));
}

function connect(provider: ProviderConfig): { client: OpenAI; network: Transport } {
  const url = new URL(provider.baseUrl);
  const network = networkFor(provider);
  const client = new OpenAI({
    baseURL: url.origin + (provider.api === "anthropic" && url.pathname === "/" ? "/v1" : url.pathname),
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
    fetch: fetchOver(network, provider),
  });
  return { client, network };
}

function fetchOver(transport: Transport, { idleTimeoutSeconds }: ProviderConfig): typeof fetch {
  return async (url, init = {}) => {
    const { status, headers, body } = await transport(String(url), init);
    if (status < 300 && status !== 204) return new Response(toWebStream(body), { status, headers });
    // The SDK reads an error's body whole, however large or slow it is.
    const timeLimit = AbortSignal.timeout(Math.ceil(Math.min(5000, idleTimeoutSeconds * 500)));
    const text = await readText(addAbortSignal(timeLimit, body), maxErrorBytes);
    return new Response(text || null, { status, headers });
  };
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
