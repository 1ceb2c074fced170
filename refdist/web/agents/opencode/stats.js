// `opencode stats`. The box for each model repeats the totals, under other labels.

import { lastOf, ofSessions, readingOf, tallyOf } from "../../core/cached-share.js";
import { COUNT, printedCount } from "../../core/counts.js";

/** @import { Paste } from "../contract.js" */

const SOURCE = {
  format: "opencode-stats",
  label: "opencode stats",
  agent: "opencode",
  instead: "Run `opencode stats` and copy all of it.",
};
const TOKENS = new RegExp(
  `Input ${COUNT} Output ${COUNT} Cache Read ${COUNT} Cache Write ${COUNT}(?: |$)`,
  "g",
);
const SESSIONS = new RegExp(`OVERVIEW Sessions ${COUNT} `, "g");

/** @param {Paste} paste */
export function read({ flat }) {
  const text = flat.replace(/[ |]{2,}/g, " ");
  const reports = [...text.matchAll(TOKENS)];
  const [input, output, read, written] = (reports.at(-1)?.slice(1) ?? []).map((count) => printedCount(count));
  const sessions = printedCount([...text.matchAll(SESSIONS)].at(-1)?.[1]);
  return [
    readingOf(SOURCE, tallyOf([{ input, output, read, written }], "excludes"), {
      totals: sessions && { sessions: sessions.value },
      basis: sessions?.value ? ofSessions(sessions.value) : undefined,
      cautions: lastOf(reports.length),
    }),
  ];
}
