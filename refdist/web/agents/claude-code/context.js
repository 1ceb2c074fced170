// `/context`, as a grid or as Markdown.

import { isInTitleCase, readContext } from "../context-report.js";
import description from "./agent.json" with { type: "json" };

const KIND = {
  format: "claude-context",
  label: "Claude Code /context",
  agent: description.id,
  tool: description.contextTool,
  instead: "`replay context PATH` splits a session further.",
};

/** @param {import("../contract.js").Paste} paste */
export const read = (paste) =>
  readContext(paste, KIND, {
    owns: (categories) => !isInTitleCase(categories),
    ownsUnreadable: !/copilot/i.test(paste.flat),
  });
