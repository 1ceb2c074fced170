// The "Usage by model" lines that Claude Code and older Copilot CLIs print. They look alike, but
// Claude Code's input excludes the cache and Copilot's includes it.

import { COUNT, printedCount } from "../counts.js";

const SUMMARY_START = /(?=Total cost:|Total usage est:|Usage by model:|Breakdown by AI model:)/;
const ANY_LINE = /[\dkmb] ?in(?:put)?, /gi;
const LINE = new RegExp(
  String.raw`(?:: ?|[a-z][\w.()[\]-]{0,60} )${COUNT} ?in(?:put)?, ?${COUNT} ?out(?:put)?, ?${COUNT} ?cache(?:d| ?read)(?:, ?${COUNT} ?cache ?write)?`,
  "g",
);

/**
 * The model lines of that tool's last summary. `parts` is empty if any of them is damaged.
 * @param {string} flat
 * @param {"claude-code" | "copilot"} agent
 */
export function summariesOf(flat, agent) {
  const mentionsCopilot = /Premium ?request/i.test(flat);
  /** @param {string} summary */
  const agentOf = (summary) => {
    if (summary.includes("(Est.")) return "copilot";
    if (/: ?[\d.,]{1,12}[kmb]? ?input, /.test(summary.replace("Usage by model:", ""))) return "claude-code";
    return mentionsCopilot ? "copilot" : undefined;
  };
  const summaries = flat
    .split(SUMMARY_START)
    .filter((text) => text.search(ANY_LINE) >= 0 && agentOf(text) === agent);
  const last = summaries.at(-1);
  if (!last) return undefined;

  const decimals = agent === "claude-code" ? 1 : 0;
  const parts = Array.from(last.matchAll(LINE), ([, input, output, read, written]) => ({
    input: printedCount(input, decimals),
    output: printedCount(output, decimals),
    read: printedCount(read, decimals),
    // Claude Code always prints writes, and they are part of its divisor.
    ...(agent === "claude-code" && { written: printedCount(written, decimals) }),
  }));
  return { count: summaries.length, parts: parts.length === last.match(ANY_LINE)?.length ? parts : [] };
}
