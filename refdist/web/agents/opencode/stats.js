// `opencode stats`, as text and as JSON. Each is a query over all sessions, so two may overlap and are
// never added. Version 2 prints a share too, but leaves cache writes out of its divisor.

import { COUNT, exactCount, printedCount, printedDollars } from "../../core/counts.js";
import { ofSessions, readingOf, tallyOf, withoutShare } from "../../core/tally.js";

/** @import { Count } from "../../core/counts.js" */
/** @import { Paste } from "../contract.js" */
/** @import { Json } from "../../io/json.js" */
/** @typedef {{part: import("../../core/tally.js").Part, sessions?: Count, costUsd?: number}} Stats */

const KIND = {
  format: "opencode-stats",
  label: "opencode stats",
  agent: "opencode",
  instead: "Run `opencode stats --json`, or `opencode stats` before version 2, and copy all of it.",
};
const TOKENS = new RegExp(
  String.raw`input ?${COUNT} ?output ?${COUNT} ?(?:reasoning ?${COUNT} ?)?cache ?read ?${COUNT} ?cache ?write ?${COUNT}(?![\d.,…])(?: ?reasoning ?${COUNT})?`,
  "gi",
);
const SESSIONS = new RegExp(`OVERVIEW Sessions ${COUNT} `, "g");
const COST = /(?:Total Cost|\bcost) ?(\$[\d.,]{1,15})/g;
const IS_OPENCODE = /COST & TOKENS|Avg Cost\/Day|prompts? ?· ?\S{1,12} ?steps?/;

/**
 * @param {Json} document
 * @returns {Stats}
 */
const fromJson = ({ tokens, sessions, cost }) => ({
  part: {
    input: exactCount(tokens.input),
    output: exactCount(tokens.output),
    reasoning: exactCount(tokens.reasoning),
    read: exactCount(tokens.cache?.read),
    written: exactCount(tokens.cache?.write),
  },
  sessions: exactCount(sessions),
  costUsd: cost,
});

/**
 * @param {string} text From the start of one report. The first counts are the totals; a model's may follow.
 * @returns {Stats[]}
 */
function fromText(text) {
  const [match] = text.matchAll(TOKENS);
  if (!match) return [];
  const [input, output, reasoning, read, written, lastRow] = match.slice(1).map((each) => printedCount(each));
  const lastAbove = (/** @type {RegExp} */ pattern) =>
    [...text.slice(0, match.index).matchAll(pattern)].at(-1)?.[1];
  const part = { input, output, read, written, reasoning: reasoning ?? lastRow };
  return [{ part, sessions: printedCount(lastAbove(SESSIONS)), costUsd: printedDollars(lastAbove(COST)) }];
}

/** @param {Paste} paste */
export function read({ documents, flat }) {
  const texts = flat
    .replace(/[ |]{2,}/g, " ")
    .split(flat.includes("OVERVIEW") ? /(?=OVERVIEW)/ : /(?=COST & TOKENS)/);
  const reports = [...texts.flatMap(fromText), ...documents.map(fromJson)];
  const last = reports.at(-1);
  if (!last)
    return IS_OPENCODE.test(flat)
      ? [withoutShare(KIND, "This has no cache counts, or they are cut off.")]
      : [];
  const sessions = last.sessions?.value;
  return [
    readingOf(KIND, tallyOf([last.part], "excludes"), {
      totals: { ...(sessions && { sessions }), costUsd: last.costUsd },
      basis: sessions ? ofSessions(sessions) : undefined,
      cautions:
        reports.length > 1
          ? [`The paste holds ${reports.length} of these reports, which may overlap. Only the last is used.`]
          : [],
    }),
  ];
}
