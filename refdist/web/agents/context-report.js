// `/context`, which several agents print alike. Its percentages are of the
// window, so shares are worked out from the token counts.

import { readComposition, withoutComposition } from "../core/composition.js";
import { COUNT, printedCount, showCount, sumCounts } from "../core/counts.js";
import { notice } from "../core/notice.js";
import { inkToLast } from "../io/wrapping.js";

/** @import { Catalog } from "../core/types.js" */
/** @import { Reading } from "../core/reading.js" */
/** @import { ReportKind } from "../core/tally.js" */
/** @import { Count } from "../core/counts.js" */
/** @import { Paste } from "./contract.js" */
/** @typedef {{label: string, count: Count | undefined, percent: number}} Category */
/** @typedef {ReportKind & {agent: string, tool: string}} ContextKind */

const DECORATION = /[⛀-⛿○◉◎●◯◌■□▪▫░▒▓·•⎿*|]/g;
const HEADING = /Context ?Usage|(?:Estimated ?)?usage ?by ?category|Category ?Tokens ?Percentage|-{3,}/gi;
const ROW = new RegExp(
  String.raw`(?<![A-Z])([A-Z][A-Za-z/ -]{1,40}?(?: ?\([a-z -]{1,20}\))?):? ?[~<]? ?${COUNT}(?: ?tokens?)?(?: ?\(| )<? ?(\d{1,3}(?:[.,]\d{1,2})?) ?%\)?`,
  "g",
);
const DEFERRED_ROW =
  /(?<![A-Z])[A-Z][A-Za-z ]{1,40}\(deferred\):? \S{1,12}(?: ?tokens?)?(?: \(?[\d.]{1,5}%\)?)?/g;
/** The ends of the loaded rows, by which a partial copy shows. */
const FIRST_ROW = /^system ?(?:prompt|\/)/i;
const LAST_ROW = /^messages$/i;
const FREE_SPACE = /^free ?space$/i;
const RESERVED = /buffer$|^reserved/i;
const MAX_GAP = 60;
const MAX_ROWS = 40;
/** Rounded percentages of a whole window come to at least this. */
const WHOLE_WINDOW = 96;
/** Below this share of messages, little has been said yet. */
const FRESH_SHARE = 0.1;
const INCOMPLETE = notice("incompleteContext");

/**
 * The runs of rows in the text. A run ends with the free space, so later advice is left out.
 * @param {string} flat
 * @returns {Category[][]}
 */
function reportsIn(flat) {
  const text = flat
    .replace(DECORATION, " ")
    .replace(/ {2,}/g, " ")
    .replace(HEADING, ";")
    .replace(DEFERRED_ROW, "");
  /** @type {Category[][]} */
  const runs = [];
  let end = Number.NEGATIVE_INFINITY;
  for (const { 0: whole, 1: label, 2: tokens, 3: percent, index } of text.matchAll(ROW)) {
    const run = runs.at(-1) ?? [];
    const gap = index - end <= MAX_GAP ? text.slice(end, index) : ";";
    const isOver = run.some(
      (row) => row.label === label || (FREE_SPACE.test(row.label) && !RESERVED.test(label)),
    );
    const row = {
      label: label.trim(),
      count: printedCount(tokens, 1),
      percent: Number(percent.replace(",", ".")),
    };
    if (gap.includes(";") || isOver || run.length >= MAX_ROWS) runs.push([row]);
    // Digits between two rows are what is left of a third.
    else run.push(/\d/.test(gap) ? { ...row, count: undefined } : row);
    end = index + whole.length;
  }
  return runs.filter(
    (run) => run.length > 1 && run.some(({ label }) => /^(?:system|messages$)/i.test(label)),
  );
}

/**
 * @param {ContextKind} kind
 * @param {Category[][]} reports
 * @param {Catalog} catalog
 * @returns {Reading}
 */
function readLast(kind, reports, catalog) {
  const printed = reports[reports.length - 1];
  const loaded = printed.filter(({ label }) => !FREE_SPACE.test(label) && !RESERVED.test(label));
  const rows = loaded.flatMap(({ label, count }) => (count ? [{ label, count }] : []));
  const total = sumCounts(rows.map(({ count }) => count));
  const fillsWindow = printed.reduce((sum, { percent }) => sum + percent, 0) >= WHOLE_WINDOW;
  const hasStart = rows.some(({ label }) => FIRST_ROW.test(label));
  const messages = rows.find(({ label }) => LAST_ROW.test(label))?.count;
  const isReadable = printed.every(({ count }) => count) && total.value > 0;
  if (!isReadable || !hasStart || !(fillsWindow || messages))
    return withoutComposition(kind, INCOMPLETE, catalog);

  const { format, label, agent, tool, instead } = kind;
  const composition = readComposition(
    { agent, tool, rows, snapshots: 1, size: total.value, instead },
    catalog,
  );
  return {
    format,
    label,
    agents: [agent],
    ...composition,
    unmeasured: {
      ...composition.unmeasured,
      cachedShare: "`/context` has no cache counts. Run `/usage` in the same session.",
    },
    cautions: [
      (messages?.value ?? 0) / total.value < FRESH_SHARE
        ? "This is a fresh context, not a workload: hardly any conversation is in it yet."
        : "This is the tool's estimate of one context at one moment, not a workload.",
      ...(fillsWindow
        ? []
        : ["The rows do not add up to the whole window. If any were left out, the shares are off."]),
      ...(reports.length > 1 ? [notice("onlyLastReport", { count: reports.length })] : []),
    ],
    workings: [
      `The loaded rows add up to ${showCount(total)} tokens. Free space, buffers and deferred rows are not in the prompt.`,
      ...composition.workings,
    ],
  };
}

/** @param {Category[]} categories */
export const isInTitleCase = (categories) =>
  categories.some(({ label }) => /^(?:System ?Prompt|System\/Tools|Free ?Space)$/.test(label));

/**
 * @param {Paste} paste
 * @param {ContextKind} kind
 * @param {object} claim
 * @param {(categories: Category[]) => boolean} claim.owns
 * @param {boolean} claim.ownsUnreadable Whether a heading with no report under it is this agent's.
 */
export function readContext({ flat, catalog }, kind, { owns, ownsUnreadable }) {
  const reports = reportsIn(flat);
  const own = reports.filter(owns);
  const label = own.at(-1)?.[0].label.replace(/[()]/g, ".");
  if (label) {
    // Agents share the marker, but spell their rows differently.
    const at = inkToLast(flat, new RegExp(`${label}[ :|*~<]{1,8}\\d`));
    return [{ ...readLast(kind, own, catalog), at }];
  }
  const isUnreadable = reports.length === 0 && flat.includes("Context Usage");
  return isUnreadable && ownsUnreadable ? [withoutComposition(kind, INCOMPLETE, catalog)] : [];
}
