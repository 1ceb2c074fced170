// `replay burn`: a rounded share under some agents' names. The published figure on the next line is
// worded differently, and is never read.

import { agentId } from "../../agents/lookup.js";
import { agentName } from "../../core/catalog.js";
import { splitBy } from "../../core/reading.js";
import { addAgentFigure, printedShare, withoutShare, withShare } from "../../core/tally.js";

/** @import { Paste } from "../../agents/contract.js" */

const KIND = {
  format: "replay-burn",
  label: "replay burn",
  instead: "Run `npx ccusage@latest monthly --by-agent --json`.",
};
const NAME_OR_SHARE =
  /^ {0,8}([a-z][\w-]{1,30}) {0,200}$(\s{1,20}\d[\d,]{0,15}\srequest)?|(?<![\d.,])(\d{1,3}(?:\.\d{1,2})?)%\s+of\s+the\s+prompt\s+served\s+from\s+cache/gm;

/** @param {Paste} paste */
export function read({ text, catalog }) {
  /** @type {Map<string | undefined, string>} */
  const percents = new Map();
  let agent;
  for (const [, name, requests, percent] of text.matchAll(NAME_OR_SHARE)) {
    if (percent) percents.set(agent, percent);
    // A word on its own line may also be the end of a wrapped sentence.
    else if (requests || agentId(name) !== "other") agent = agentId(name);
  }
  const shares = [...percents].flatMap(([agent, percent]) => {
    const figure = printedShare(percent);
    return figure ? [{ agent, figure, working: `printed as ${percent}%, with no counts to divide.` }] : [];
  });
  if (shares.length === 0) return [withoutShare(KIND, "Replay prints no cached share for these agents.")];
  if (shares.length === 1) {
    const [{ agent, figure, working }] = shares;
    return [withShare({ ...KIND, agent }, figure, { workings: [`Cached share: ${working}`] })];
  }
  const reading = withoutShare(
    KIND,
    "Replay prints a share for each agent, and no counts to pool them with.",
  );
  for (const { agent = "other", figure, working } of shares)
    addAgentFigure(reading, { id: agent, name: agentName(catalog, agent) }, "cachedShare", figure, working);
  return [{ ...reading, agents: [...splitBy(reading, "agent").keys()] }];
}
