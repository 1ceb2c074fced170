// The "Usage by model" lines that several agents print. They look alike, but what "input" holds differs.

import { COUNT, printedCount } from "../core/counts.js";
import { tallyOf } from "../core/tally.js";

/** @import { Report } from "../core/runs.js" */

const SUMMARY_START =
  /(?=Total cost:|Estimated cost:|Total usage est:|Usage by model:|Breakdown by AI model:)/;
const ANY_LINE = /[\dkmb] ?in(?:put)?, /gi;
const LINE = new RegExp(
  String.raw`(?:: ?|[a-z][\w.()[\]-]{0,60} )${COUNT} ?in(?:put)?, ?${COUNT} ?out(?:put)?, ?${COUNT} ?cache(?:d| ?read)(?:, ?${COUNT} ?cache ?write)?`,
  "g",
);

const TOTAL_PRICE = /(?:(?:Total|Estimated) cost: ?\$|Total usage est: ?)([\d.]{1,12})/;
const LINE_PRICE = /\((?:\$|Est\. ?)([\d.]{1,12})/g;
const MAY_LACK_LINES =
  "The models' costs do not add up to a printed total, so a model's line may be missing.";

/**
 * Token counts have no total to check them by, but the prices beside them have.
 * @param {string} summary
 * @param {number} total
 */
function mayLackLines(summary, total) {
  const prices = Array.from(summary.matchAll(LINE_PRICE), ([, price]) => Number(price));
  const rounding = 0.01 * prices.length;
  return prices.length > 0 && !(prices.reduce((sum, price) => sum + price) + rounding >= total);
}

/**
 * Whether a colon follows each model's name, and no estimate its counts.
 * @param {string} summary
 */
export const hasColonLayout = (summary) =>
  !summary.includes("(Est.") && /: ?[\d.,]{1,12}[kmb]? ?input, /.test(summary.replace("Usage by model:", ""));

/**
 * An agent's summaries, each with its printed total price. One with a damaged line has no tally.
 * @param {string} flat
 * @param {object} layout
 * @param {(summary: string) => boolean} layout.owns
 * @param {number} layout.decimals Those that a rounded count is known to.
 * @param {"includes" | "excludes"} layout.convention Where input excludes the cache, writes are always printed.
 * @returns {(Report & {price: number})[]}
 */
export function summariesOf(flat, { owns, decimals, convention }) {
  const summaries = [];
  let price = Number.NaN;
  for (const text of flat.split(SUMMARY_START)) {
    price = Number(TOTAL_PRICE.exec(text)?.[1] ?? price);
    const lines = text.match(ANY_LINE)?.length;
    if (!lines) continue;
    const parts = Array.from(text.matchAll(LINE), ([, input, output, read, written]) => ({
      input: printedCount(input, decimals),
      output: printedCount(output, decimals),
      read: printedCount(read, decimals),
      ...(convention === "excludes" && { written: printedCount(written, decimals) }),
    }));
    const tally = parts.length === lines ? tallyOf(parts, convention) : undefined;
    if (owns(text))
      summaries.push({ tally, price, cautions: mayLackLines(text, price) ? [MAY_LACK_LINES] : [] });
    price = Number.NaN;
  }
  return summaries;
}
