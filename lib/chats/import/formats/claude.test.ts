import { expect, test } from "vitest";
import { readChat } from ".";

const root = "00000000-0000-4000-8000-000000000000";
const said = (uuid, sender, text, more = {}) => ({ uuid, sender, text, content: [{ type: "text", text }], ...more });

test("an export with no parents is one branch, with its documents, thinking and artifacts", async () => {
  const attachments = [{ file_name: "tides.txt", extracted_content: "High at 6" }];
  const content = [
    { type: "thinking", thinking: "A table, then." },
    { type: "text", text: "Here it is." },
    { type: "tool_use", name: "artifacts", input: { title: "Tides", language: "csv", content: "high,6" } },
    { type: "tool_result", name: "artifacts", content: [{ type: "text", text: "OK" }] },
  ];
  const { origin, title, turns } = await readChat({
    uuid: "c1",
    name: "Tides",
    chat_messages: [
      said("1", "human", "Tabulate", { attachments, files: [{ file_name: "tides.txt" }, { file_name: "chart.png" }] }),
      said("2", "assistant", "This block is not supported on your current device yet.", { content }),
      said("3", "human", "And tomorrow?"),
      said("4", "assistant", ""),
    ],
  });
  expect([origin, title]).toEqual(["claude:c1", "Tides"]);
  expect(turns).toMatchObject([
    {
      text: "Tabulate\n\ntides.txt:\n```\nHigh at 6\n```\n\n[Not imported: chart.png]",
      attempts: [
        { status: "completed", reasoning: "A table, then.", text: "Here it is.\n\nTides\n\n```csv\nhigh,6\n```" },
      ],
    },
    { followsId: "2", attempts: [{ status: "failed_before_output", reason: "unfinished_in_export" }] },
  ]);
});

test("parents make branches, and a stop reason gives the true status", async () => {
  const answer = (uuid, stop_reason) => said(uuid, "assistant", "Half", { parent_message_uuid: "1", stop_reason });
  const { turns, headAttemptId } = await readChat({
    current_leaf_message_uuid: "3",
    chat_messages: [
      said("1", "human", "Go", { parent_message_uuid: root }),
      answer("2", "user_canceled"),
      answer("3", "max_tokens"),
      answer("4", "new"),
    ],
  });
  expect(turns[0].attempts.map(({ status }) => status)).toEqual(["cancelled", "incomplete", "interrupted"]);
  expect(headAttemptId).toBe("3");
});
