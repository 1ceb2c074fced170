// What must be said of logs, and of figures measured from them.

import { spellPeriod } from "../age.js";
import { counted, formatNumber } from "../format.js";

/** @typedef {{count: number, paths: string[]}} Files Only the first few paths. */

const ANY_OF = new Intl.ListFormat("en-GB", { type: "disjunction" });
const ALL_OF = new Intl.ListFormat("en-GB");

/** @param {Files} files */
const howMany = ({ count }) => counted(count, "file");

/** @param {Files} files */
export function names({ count, paths }) {
  const listed = paths.map((path) => `\`${path.split("/").at(-1)?.replaceAll("`", "'")}\``);
  return listed.join(", ") + (count > paths.length ? ` and ${formatNumber(count - paths.length)} more` : "");
}

/** @param {{count: number, total: number, noun: string}} part */
const outOf = ({ count, total, noun }) => `${formatNumber(count)} of ${counted(total, noun)}`;

/**
 * @param {string} agent Its name.
 * @param {string[]} lacked
 * @param {boolean} [isTable]
 */
export const notRecorded = (agent, lacked, isTable) =>
  `${isTable ? "A table of calls does" : `The logs of ${agent} do`} not record ${ANY_OF.format(lacked)}`;

const A_TABLE_WILL_DO =
  "From any other agent or a gateway, a table of calls will do: CSV or JSON Lines with one call to a line, and the columns `prompt_tokens` and `output_tokens`. In a folder, it needs `calls` in its name.";

/** @type {(lead: string, counts: Record<string, number>) => string} Nothing without counts. */
function tallied(lead, counts) {
  const each = Object.entries(counts).map(([noun, count]) => counted(count, noun));
  return each.length ? ` ${lead}: ${each.join(", ")}.` : "";
}

/** @satisfies {import("../types.js").Wordings} */
export const LOGS = {
  tableWillDo: A_TABLE_WILL_DO,
  noCalls: (_, medium) =>
    medium === "page"
      ? "No model calls were found. “Which agent do you use?” on this page, and the manual, say where each agent keeps its logs on macOS, Linux and Windows, and whether logging must be switched on first. Most of those folders are hidden. To reach one in the picker, press `Cmd+Shift+.` on macOS or `Ctrl+H` on Linux; on Windows, type its path into the address bar."
      : "No model calls were found. The manual says where each agent keeps its logs, and whether logging must be switched on first.",

  changedFiles: ({ files }) =>
    `Left out ${howMany(files)} that changed or became unreadable (${names(files)}). A session that is still running does this. Try again while the agent is idle, or with a copy of the logs.`,
  unreadableFiles: ({ files }) =>
    `Left out ${howMany(files)} that the system would not open (${names(files)}). Check the permissions, and that the disk is there.`,
  zstdFiles: ({ files }) =>
    `Left out ${howMany(files)} compressed with zstd, which this browser cannot unpack (${names(files)}). Run \`find . -name '*.jsonl.zst' -exec zstd -d {} +\` in their folder, or \`zstd -d\` on each file, and pick your logs again.`,
  brokenFiles: ({ files }) =>
    `Left out ${howMany(files)} that could not be unpacked or read to the end (${names(files)}).`,
  orphanFiles: ({ files }) =>
    `Left out ${howMany(files)} with only a database's latest changes (${names(files)}). Give it together with its database.`,
  wrongColumns: ({ files }) =>
    `Left out ${howMany(files)} in which a column of token counts is missing or stands twice (${names(files)}). Export the table again, and leave its columns as they are.`,
  malformedFiles: ({ files }) =>
    `Left out ${howMany(files)} in which no JSON record could be read (${names(files)}). Give the logs as the agent wrote them. ${A_TABLE_WILL_DO}`,
  contestedFiles: ({ rivals, files }) =>
    `Left out ${howMany(files)} that could be from ${ANY_OF.format(rivals)} (${names(files)}). Give each agent's logs as it wrote them.`,
  foreignFiles: ({ files }) =>
    `Left out ${howMany(files)} in which nothing is from the log of a known agent (${names(files)}). ${A_TABLE_WILL_DO}`,
  lookalikeFiles: ({ agent, files }) =>
    `Left out what ${agent} logged in ${howMany(files)} (${names(files)}): its logs cannot be read here. ${A_TABLE_WILL_DO}`,
  onlyImports: ({ files }) =>
    `Found only sessions imported from another agent in ${howMany(files)} (${names(files)}). An import holds no model calls: give that agent's own logs.`,
  damagedLines: ({ count, files }) =>
    `Skipped ${counted(count, "damaged line")} in ${names(files)}. The other lines were read.`,
  overlongLines: ({ count, megabytes, files }) =>
    `Skipped ${counted(count, "line")} longer than ${megabytes} MB in ${names(files)}. The other lines were read.`,
  uncountedResponses: ({ count, files }) =>
    `Left out at least ${counted(count, "response")} without token counts in ${names(files)}.`,
  blankRows: ({ files }) => `Left out rows without token counts in ${names(files)}.`,
  impossibleTimes: ({ count, files }) =>
    `Treated ${counted(count, "impossible time")} in ${names(files)} as not logged. Calls and tokens still count.`,

  callsMayBeMissing: "Some files or lines could not be read, so calls may be missing from these figures.",
  placeholderOutput: (part) =>
    `In ${outOf(part)} the output count is a placeholder: the final one was never logged. Figures on output tokens leave those out, and are unmeasured where they are the majority. The output total is as logged, so it is a lower bound.`,
  noCacheCounts: (part) => `No cache counts were logged for ${outOf(part)}. Their prompts count as uncached.`,
  unknownCachedPart: (part) =>
    `The cached part of ${outOf(part)} is not known. Cache figures and cost leave those out.`,
  noTokenCounts: (part) =>
    `No token counts were logged for ${outOf(part)}. Token figures per call, and cost per turn, leave those out.`,
  callsInNoTurn: ({ count, total }) =>
    `No prompt was found before ${formatNumber(count)} of the sessions' ${counted(total, "call")}. Figures per turn leave those out.`,
  undatedCalls: ({ count, noun }) =>
    `No usable time was logged for ${counted(count, noun)}. Durations, date ranges and figures by day leave those out.`,
  severalPeople: ({ count }) =>
    `These logs pool ${formatNumber(count)} people, so the figures are the team's.`,
  unpricedCalls: ({ leftOut, ...part }) =>
    `${outOf(part)} could not be priced. Cost leaves those out.${tallied("Also left out, as over a tenth unpriced", leftOut)}`,
  reportedCost: ({ leftOut, unsupported, ...part }) =>
    `The cost of ${outOf(part)} is as the agent reported it, for lack of a list price. The cost of cache reads, output and uncached tokens leaves those out.${tallied("Left out, as a session's sum cannot be divided", leftOut)}${unsupported.length ? ` Its sums, which include subagents, give no cost per ${ANY_OF.format(unsupported)} here.` : ""}`,
  costIsLowerBound: "Most output counts are placeholders, so cost is a lower bound.",
  cutShort: ({ agent, days, starts }) =>
    `Use of ${agent} is known only from ${spellPeriod({ from: starts, to: starts })}. By default it deletes logs after ${days} days; a saved comparison keeps a month's figures.`,
  monthsMayBeShort: ({ agent, days, starts }) =>
    `Cost and tokens per month include time before ${spellPeriod({ from: starts, to: starts })}, when the logs of ${agent} start. By default it deletes logs after ${days} days, so they may lack some use.`,
  agentLeftOut: ({ agent, lacked, isTable }) =>
    `${notRecorded(agent, lacked, isTable)}, so figures that need those leave ${isTable ? "it" : "that agent"} out.`,
  agentsLeftOut: ({ agents }) =>
    `The logs of ${ALL_OF.format(agents)} do not record everything, so some figures leave them out. Choose one agent to see what it lacks.`,
};
