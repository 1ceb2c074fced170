// The "Usage by model" lines that Claude Code and older Copilot CLIs print. They look alike, but
// Claude Code's input excludes the cache and Copilot's includes it.

import { lastOf, ONE_SESSION } from "../core/cached-share.js";
import { COUNT, printedCount } from "../core/counts.js";

const SUMMARY_START = /(?=Total cost:|Total usage est:|Usage by model:|Breakdown by AI model:)/;
const ANY_LINE = /[\dkmb] ?in(?:put)?, /gi;
const LINE = new RegExp(
  String.raw`(?:: ?|[a-z][\w.()[\]-]{0,60} )${COUNT} ?in(?:put)?, ?${COUNT} ?out(?:put)?, ?${COUNT} ?cache(?:d| ?read)(?:, ?${COUNT} ?cache ?write)?`,
  "g",
);

const TOTAL_PRICE = /Total (?:cost: ?\$|usage est: ?)([\d.]{1,12})/g;
const LINE_PRICE = /\((?:\$|Est\. ?)([\d.]{1,12})/g;
const MAY_LACK_LINES =
  "The models' costs do not add up to a printed total, so a model's line may be missing.";

/**
 * Token counts have no total to check them by, but the prices beside them have.
 * @param {string} flat
 * @param {string} summary
 */
function mayLackLines(flat, summary) {
  const prices = Array.from(summary.matchAll(LINE_PRICE), ([, price]) => Number(price));
  const total = [...flat.slice(0, flat.lastIndexOf(summary) + summary.length).matchAll(TOTAL_PRICE)].at(-1);
  const rounding = 0.01 * prices.length;
  return prices.length > 0 && !(prices.reduce((sum, price) => sum + price) + rounding >= Number(total?.[1]));
}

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
  return {
    parts: parts.length === last.match(ANY_LINE)?.length ? parts : [],
    cautions: [
      ONE_SESSION,
      ...lastOf(summaries.length),
      ...(mayLackLines(flat, last) ? [MAY_LACK_LINES] : []),
    ],
  };
}
