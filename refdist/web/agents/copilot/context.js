// `/context`, which capitalises every word of a label.

import { isInTitleCase, readContext } from "../context-report.js";
import description from "./agent.json" with { type: "json" };

const KIND = {
  format: "copilot-context",
  label: "Copilot CLI /context",
  agent: description.id,
  tool: description.contextTool,
  instead: "",
};

/** @param {import("../contract.js").Paste} paste */
export const read = (paste) =>
  readContext(paste, KIND, { owns: isInTitleCase, ownsUnreadable: /copilot/i.test(paste.flat) });
