import { expect, test } from "vitest";
import { passingFault } from "./faults";

test.each([
  ["interrupted", "no_terminal", {}, "stream"],
  ["interrupted", "connection_lost", {}, "stream"],
  ["failed_before_output", "idle_timeout", {}, "stream"],
  ["interrupted", "parse_error", {}, "stream"],
  ["interrupted", "sequence_gap", {}, "stream"],
  ["failed_before_output", "connection_lost", { problem: "unreachable" }, "provider"],
  ["failed_before_output", "http_error", { problem: "rate_limit" }, "provider"],
  ["interrupted", "provider_error", { problem: "unavailable" }, "provider"],
  ["interrupted", "server_lost", {}, "server"],
  ["interrupted", "server_shutdown", {}, "server"],
  ["interrupted", "storage_error", {}, "server"],

  ["cancelled", "stopped_by_user", {}, undefined],
  ["cancelled", "provider_cancelled", {}, undefined],
  ["completed", null, {}, undefined],
  ["incomplete", "length", { problem: "unavailable" }, undefined],
  ["incomplete", "content_filter", {}, undefined],
  ["interrupted", "no_terminal", { terminalType: "[DONE]" }, undefined],
  ["interrupted", "unknown_terminal", {}, undefined],
  ["interrupted", "text_mismatch", {}, undefined],
  ["interrupted", "provider_error", {}, undefined],
  ["interrupted", "server_error", {}, undefined],
  ["interrupted", "unfinished_in_backup", {}, undefined],
  ["failed_before_output", "http_error", { problem: "bad_key" }, undefined],
  ["failed_before_output", "http_error", { problem: "no_quota" }, undefined],
  ["failed_before_output", "http_error", { problem: "bad_request" }, undefined],
  ["failed_before_output", "parse_error", { problem: "wrong_base_url" }, undefined],
  ["failed_before_output", "connection_lost", { problem: "untrusted_certificate" }, undefined],
])("%s (%s) with %j is a fault of: %s", (status, reason, diagnostics, fault) => {
  expect(passingFault({ status, reason, diagnostics })).toBe(fault);
});
