import { Agent, type Dispatcher, EnvHttpProxyAgent, setGlobalDispatcher } from "undici";

/** Goes through `HTTPS_PROXY` or `HTTP_PROXY`, except to loopback and to the hosts in `NO_PROXY`. */
export function dispatcherFor(address: string | URL, options: Agent.Options = {}): Dispatcher {
  const loopback = /^(localhost|127(\.\d+){3}|\[::1\])$/.test(new URL(address).hostname);
  return loopback ? new Agent(options) : new EnvHttpProxyAgent({ ...options, proxyTunnel: false });
}

/** The same for the global `fetch`, which the libraries for MCP and sign-on call. */
export function proxyGlobalFetch(): void {
  setGlobalDispatcher(new Agent({ factory: (origin) => dispatcherFor(origin) }));
}
