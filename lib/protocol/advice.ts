import type { Problem } from "./attempt";

/** What went wrong and what to do, in one sentence each. */
export const advice: Record<Problem, string> = {
  bad_key: "The provider refused the API key, so an admin needs to check the key and what it may use.",
  no_quota: "The provider account is out of credit or quota: pick another model, or ask an admin to top it up.",
  rate_limit: "The provider is limiting requests: wait a little, then retry.",
  unknown_model: "The provider does not know this model: pick another, or ask an admin to check its name.",
  wrong_base_url:
    "That address did not answer like a model API, so an admin needs to check the base URL, which usually ends in /v1.",
  context_too_long: "This is too long for the model: retry to leave out older turns, or shorten the message.",
  content_filter: "The provider's content filter blocked this, so try other wording.",
  unreachable:
    "The provider could not be reached: retry in a moment, or have an admin check that it is running, and its address.",
  untrusted_certificate:
    "The provider's certificate is not trusted, so an admin needs to set caFile to its certificate authority.",
  unavailable: "The provider is overloaded or failing: retry in a moment, or pick another model.",
  bad_request: "The provider refused the request, and its own message says why.",
};

export const noModelAllowed = "No model is open to you. Ask an admin for access.";
