import type { AddressInfo } from "node:net";
import { afterAll, describe, expect, test } from "vitest";
import { config } from "@/lib/config";
import { providerSchema } from "@/lib/config/providers";
import { serveFaults } from "@/lib/demo/fault-server/server";
import { refusal } from "@/lib/demo/faults";
import { scenarios } from "@/lib/demo/scenarios";
import { replayRound } from "@/lib/providers/decode/replay";
import { apis } from "@/lib/testing/round";
import { serveRoutes } from "@/lib/testing/routes";
import { runSdk, sdks } from "@/lib/testing/sdks";

const { url, admin } = await serveRoutes();
const faults = await serveFaults({ port: 0, delayMs: 0, onRequest: () => {} });
afterAll(() => faults.close().closeAllConnections());
const baseUrl = `http://127.0.0.1:${(faults.address() as AddressInfo).port}/v1`;
config().providers.push(
  ...apis.map((api) => ({ ...providerSchema.parse({ id: api, api, baseUrl }), idleTimeoutSeconds: 1 })),
);
config().settings.HOLDFAST_MAX_LIVE_PER_USER = 100;
const { key: apiKey } = await admin.post("/api/account/keys", { name: "Tests" });

/** Only Responses numbers its events and names its response again at the end, and Anthropic declines in plain text. */
const hidden = (api, { fault }) =>
  (api !== "responses" && ["missing_delta", "repeated_delta", "foreign_terminal"].includes(fault?.kind)) ||
  (api === "anthropic" && fault?.kind === "refusal");

function endOf({ status, outcome }) {
  if (status === "completed") return outcome === "unsupported" ? "error" : "finished";
  return status === "incomplete" ? "early" : "error";
}

describe.each(apis)("over a %s provider", (api) => {
  const told = scenarios.filter((scenario) => !hidden(api, scenario));

  describe.each(sdks.filter((sdk) => sdk.api !== "anthropic"))("$name, by $api", (sdk) => {
    test.concurrent.each(told)("$id gives the text so far and the true end", async ({ id, expected, needsStop }) => {
      const stop = new AbortController();
      const onText = (text) => needsStop && text === expected.text && stop.abort();
      const target = { baseURL: `${url}/v1`, apiKey, model: `${api}/${id}`, signal: stop.signal, onText };
      const ran = expected.toolStates?.includes("succeeded") ? 1 : 0;
      // The AI SDK shows a refusal as text, and takes it for a filter's doing.
      const declined = sdk.name === "ai" && expected.outcome === "refusal" && { text: refusal, end: "early" };
      expect(await runSdk(sdk, target)).toEqual({ text: expected.text, end: endOf(expected), ran, ...declined });
    });
  });

  describe.each(["chat", "responses"])("replayed as %s", (ours) => {
    const streamed = told.filter(({ expected, answer, needsStop }) => answer && expected.text && !needsStop);
    test.concurrent.each(streamed)("$id has the status that it had", async ({ id, expected }) => {
      const said = [{ role: "user", content: "Go on." }];
      const json = { model: `${api}/${id}`, stream: true, [ours === "chat" ? "messages" : "input"]: said };
      const response = await admin.fetch(ours === "chat" ? "/v1/chat/completions" : "/v1/responses", { json });
      const { attempt } = replayRound([Buffer.from(await response.arrayBuffer())], ours);
      expect(attempt).toMatchObject({ text: expected.text, status: expected.status });
    });
  });
});
