// The "Usage by model" lines that several agents print. They look alike, but what "input" holds differs.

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
 * Whether a colon follows each model's name, and no estimate its counts.
 * @param {string} summary
 */
export const hasColonLayout = (summary) =>
  !summary.includes("(Est.") && /: ?[\d.,]{1,12}[kmb]? ?input, /.test(summary.replace("Usage by model:", ""));

/**
 * The model lines of an agent's last summary. `parts` is empty if any of them is damaged.
 * @param {string} flat
 * @param {object} layout
 * @param {(summary: string) => boolean} layout.owns
 * @param {number} layout.decimals Those that a rounded count is known to.
 * @param {boolean} layout.needsWrites Cache writes are always printed, and are part of the divisor.
 */
export function summariesOf(flat, { owns, decimals, needsWrites }) {
  const summaries = flat.split(SUMMARY_START).filter((text) => text.search(ANY_LINE) >= 0 && owns(text));
  const last = summaries.at(-1);
  if (!last) return undefined;

  const parts = Array.from(last.matchAll(LINE), ([, input, output, read, written]) => ({
    input: printedCount(input, decimals),
    output: printedCount(output, decimals),
    read: printedCount(read, decimals),
    ...(needsWrites && { written: printedCount(written, decimals) }),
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
