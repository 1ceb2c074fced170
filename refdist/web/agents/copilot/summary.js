// Copilot CLI's exit summary and `/usage`, in today's layout and three older ones.

import { COUNT, printedCount } from "../../core/counts.js";
import { readingOfRuns, resumedId } from "../../core/runs.js";
import { tallyOf, withoutShare } from "../../core/tally.js";
import { hasColonLayout, summariesOf } from "../model-lines.js";

/** @import { Paste } from "../contract.js" */

const KIND = {
  format: "copilot-summary",
  label: "Copilot CLI summary",
  agent: "copilot",
  forks: true,
  instead: "Run `/usage` in Copilot CLI after some work, and copy all of it.",
};
const NO_CACHE = "This summary has no count of cached tokens.";
const INFERRED =
  "This older layout does not say whether input includes the cache; later ones show that it does.";

// Lines for each model may follow and repeat the tokens, so only the line headed "Tokens" counts.
const TOKENS_LINE = /Tokens:? ?↑/;
const CURRENT = new RegExp(String.raw`^ ?${COUNT} ?\(${COUNT} ?cached[^)]{0,40}\)(?: ?[•·] ?↓ ?${COUNT})?`);
const EARLIER = new RegExp(String.raw`^ ?${COUNT} ?[•·] ?↓ ?${COUNT} ?[•·] ?${COUNT} ?\(cached\)`);

/** @param {string} line What follows the arrow. */
function countsIn(line) {
  const current = CURRENT.exec(line);
  if (current) return { input: current[1], read: current[2], output: current[3], workings: [] };
  const earlier = EARLIER.exec(line);
  return earlier && { input: earlier[1], read: earlier[3], output: earlier[2], workings: [INFERRED] };
}

/** @param {string} line What follows the arrow. */
function reportOf(line) {
  const counts = countsIn(line);
  const [input, read, output] = [counts?.input, counts?.read, counts?.output].map((text) =>
    printedCount(text),
  );
  return {
    tally: tallyOf([{ input, read, output }], "includes"),
    session: resumedId(line),
    workings: counts?.workings,
  };
}

/** @param {Paste} paste */
export function read({ flat }) {
  const lines = flat.split(TOKENS_LINE).slice(1);
  if (lines.length > 0)
    return [lines.some(countsIn) ? readingOfRuns(KIND, lines.map(reportOf)) : withoutShare(KIND, NO_CACHE)];
  const countsRequests = /Premium ?request/i.test(flat);
  const summaries = summariesOf(flat, {
    owns: (summary) => summary.includes("(Est.") || (countsRequests && !hasColonLayout(summary)),
    decimals: 0,
    convention: "includes",
  });
  if (summaries.length === 0)
    return /Total usage est|AI Credits \d/.test(flat) ? [withoutShare(KIND, NO_CACHE)] : [];
  return [
    readingOfRuns(
      KIND,
      summaries.map((summary) => ({ ...summary, workings: [INFERRED] })),
    ),
  ];
}
