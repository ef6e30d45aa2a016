import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer as createProxy, request } from "node:http";
import { connect } from "node:net";
import { join } from "node:path";
import { pipeline } from "node:stream";
import { setImmediate as turn } from "node:timers/promises";
import { createServer as createTlsServer } from "node:tls";
import { afterAll, beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { Client } from "@/lib/testing/client";
import { temporaryFolder } from "@/lib/testing/folders";
import { providerForFile, runRound } from "@/lib/testing/round";
import { startApp } from "../support/app";

const folder = temporaryFolder();
const caFile = join(folder, "ca.pem");
// Only the proxy below gives model.test a meaning: it sends everything to the mock.
const names = "subjectAltName=IP:127.0.0.1,DNS:model.test";
const certify = `req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out ca.pem -subj /CN=mock -addext ${names}`;
execFileSync("openssl", certify.split(" "), { cwd: folder, stdio: "ignore" });

const provider = await providerForFile();
const answerOk = (exchange) => exchange.text("ok").finish();
provider.onRequest(answerOk);
const plainPort = Number(new URL(provider.baseUrl).port);
const splice = (socket, port) => pipeline(socket, connect(port, "127.0.0.1"), socket, () => {});

async function listen(server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  afterAll(() => void server.close());
  return server.address().port;
}

const identity = { key: readFileSync(join(folder, "key.pem")), cert: readFileSync(caFile) };
const tlsPort = await listen(createTlsServer(identity, (socket) => splice(socket, plainPort)));

const proxied = [];
const proxyPort = await listen(
  createProxy((incoming, response) => {
    proxied.push(incoming.url);
    const target = { host: "127.0.0.1", port: plainPort, method: "POST", path: new URL(incoming.url).pathname };
    incoming.pipe(request(target, (answer) => answer.pipe(response)));
  }).on("connect", (incoming, socket) => {
    proxied.push(incoming.url);
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    splice(socket, tlsPort);
  }),
);

beforeEach(() => {
  proxied.length = 0;
  for (const name of ["http_proxy", "https_proxy", "no_proxy", "NO_PROXY"]) vi.stubEnv(name, undefined);
  for (const name of ["HTTP_PROXY", "HTTPS_PROXY"]) vi.stubEnv(name, `http://127.0.0.1:${proxyPort}`);
});

const ask = (settings) => runRound(provider.model("chat", settings));

test("a private authority is trusted only when it is named, and loopback is never proxied", async () => {
  const baseUrl = `https://127.0.0.1:${tlsPort}/v1`;
  expect((await ask({ baseUrl })).diagnostics.problem).toBe("untrusted_certificate");
  expect((await ask({ baseUrl, caFile })).status).toBe("completed");
  expect(proxied).toEqual([]);
});

test("HTTPS_PROXY tunnels, with the provider's certificate still checked", async () => {
  expect((await ask({ baseUrl: "https://model.test/v1", caFile })).status).toBe("completed");
  expect(proxied).toEqual(["model.test:443"]);
  expect((await ask({ baseUrl: "https://model.test/v1" })).diagnostics.problem).toBe("untrusted_certificate");
});

test("HTTP_PROXY carries plain requests without a tunnel", async () => {
  expect((await ask({ baseUrl: "http://model.test/v1" })).status).toBe("completed");
  expect(proxied).toEqual(["http://model.test/v1/chat/completions"]);
});

test("a tool server and the identity provider are reached through the proxy too", async () => {
  const proxy = `http://127.0.0.1:${proxyPort}`;
  const signOn = {
    HOLDFAST_OIDC_ISSUER: "https://login.test",
    HOLDFAST_OIDC_CLIENT_ID: "app",
    HOLDFAST_OIDC_DOMAINS: "*",
  };
  const app = await startApp({
    env: { HTTPS_PROXY: proxy, HOLDFAST_OIDC_CLIENT_SECRET: "secret", ...signOn },
    yaml: { mcpServers: [{ id: "far", url: "https://tools.test/mcp" }] },
  });
  await new Client(app.url).fetch("/api/auth/sign-in/oidc");
  await expect.poll(() => [...new Set(proxied)].sort()).toEqual(["login.test:443", "tools.test:443"]);
  await app.stop();
});

test("https to a plain server points at the base URL", async () => {
  expect((await ask({ baseUrl: `https://127.0.0.1:${plainPort}/v1` })).diagnostics.problem).toBe("wrong_base_url");
});

test.each([
  ["plain", provider.baseUrl],
  ["TLS", `https://127.0.0.1:${tlsPort}/v1`],
  ["tunnelled", "https://model.test/v1"],
])("a %s connection that is paused between reads delivers every byte", async (_kind, baseUrl) => {
  // Some deltas are larger than a TLS record, and some larger than the buffer that all sockets share.
  const deltas = (word) => Array.from({ length: 40 }, (_, index) => `${index}é${word.repeat(index ** 3)}`);
  provider.onRequest(async (exchange) => {
    for (const delta of deltas(exchange.body.messages[0].content)) await turn(exchange.text(delta));
    exchange.finish();
  });
  onTestFinished(() => provider.onRequest(answerOk));

  const read = async (text) => {
    const model = provider.model("chat", { baseUrl, caFile });
    return runRound(model, { messages: [{ role: "user", text }] }, { ready: () => turn() });
  };
  expect(await Promise.all(["a", "b"].map(read))).toMatchObject(
    ["a", "b"].map((word) => ({ status: "completed", text: deltas(word).join("") })),
  );
});
