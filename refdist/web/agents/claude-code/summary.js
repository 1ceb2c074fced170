// `/usage` and `/cost` in Claude Code: one session, by model, rounded.

import { notice } from "../../core/notice.js";
import { readingOfRuns } from "../../core/runs.js";
import { ofSessions, printedShare, withoutShare, withShare } from "../../core/tally.js";
import { hasColonLayout, summariesOf } from "../model-lines.js";

/** @import { Paste } from "../contract.js" */

const KIND = {
  format: "claude-usage",
  label: "Claude Code /usage",
  agent: "claude-code",
  instead: "Run `npx ccusage@latest monthly --by-agent --json`.",
};
const MAIN_CONVERSATION = /Prompt cache \(main\):.{0,40}? (\d{1,3}(?:\.\d)?)% of input tokens from cache/;

/** @param {Paste} paste */
export function read({ flat }) {
  const summaries = summariesOf(flat, { owns: hasColonLayout, decimals: 1, convention: "excludes" });
  const percent = MAIN_CONVERSATION.exec(flat)?.[1];
  if (summaries.length > 0) {
    const workings = percent
      ? [`The printed ${percent}% covers the main conversation only, so all model lines are added up.`]
      : [];
    return [
      readingOfRuns(
        KIND,
        summaries.map((summary) => ({ ...summary, costUsd: summary.price, workings })),
      ),
    ];
  }
  const figure = percent && printedShare(percent);
  if (figure) {
    return [
      withShare(KIND, figure, {
        basis: ofSessions(1),
        cautions: [notice("oneSession"), "The share covers the main conversation only, without sub-agents."],
        workings: [`Cached share: printed as ${percent}%, with no counts to divide.`],
      }),
    ];
  }
  const isClaude = /(Total|Estimated) cost:|Current week \(all models\)|Prompt cache \(main\)/.test(flat);
  return isClaude ? [withoutShare(KIND, "This summary has no token counts.")] : [];
}
