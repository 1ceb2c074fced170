// ccusage's tables. Columns differ between reports and versions, so they are found by heading.

import { agentId, descriptionOf } from "../../agents/lookup.js";
import { printedCount, printedDollars } from "../../core/counts.js";
import { withoutShare } from "../../core/tally.js";
import { inkIn, unwrapBoxes } from "../../io/wrapping.js";
import { EMPTY_REPORT, isSessionId, RUN_CCUSAGE } from "./ccusage.js";
import { readFiltered, readWithoutRepeats } from "./ccusage-narrowing.js";

/** @import { Reading } from "../../core/reading.js" */
/** @import { Paste } from "../../agents/contract.js" */
/** @import { Filter } from "../../core/records.js" */
/** @import { LabelledRow, Tokens } from "./ccusage-rows.js" */
/** @typedef {{title: string, headings: string[], rows: string[][], at: number}} Table */

const KIND = { format: "ccusage-table", label: "ccusage table", instead: RUN_CCUSAGE };
const OWN_HEADINGS = ["Models", "Cache Create", "Cost (USD)"];
const NO_CACHE_COLUMNS = "This table has no cache columns, or they are cut off.";

/**
 * @param {string} text
 * @returns {Table[]}
 */
function tablesIn(text) {
  /** @type {Table[]} */
  const tables = [];
  let title = "";
  let at = 0;
  for (const line of unwrapBoxes(text)) {
    at += inkIn(line);
    if (line.includes("Usage Report")) title = line;
    const cells =
      line.length < 2000
        ? line
            .split(/[│|]/)
            .slice(1, -1)
            .map((cell) => cell.trim())
        : [];
    const table = tables.at(-1);
    if (cells.includes("Input") && cells.includes("Output")) {
      tables.push({ title, headings: cells, rows: [], at });
      title = "";
    } else if (table?.headings.length !== cells.length) {
      // A rule, a title, or a row that lost cells. The totals show if one of the last mattered.
    } else if (table.rows.length === 0 && !cells[0] && !cells.some((cell) => /\d/.test(cell))) {
      table.headings = table.headings.map((heading, column) => `${heading} ${cells[column]}`.trim());
    } else table.rows.push(cells);
  }
  return tables;
}

/**
 * @param {Table} table
 * @param {Filter} [filter]
 * @returns {Reading}
 */
function readTable({ title, headings, rows }, filter) {
  /** @param {string[]} row @param {string} heading */
  const cell = (row, heading) => row[headings.indexOf(heading)];
  const titled = /(\w[\w ]{0,30}?) Token Usage Report/.exec(title)?.[1];
  const agent = titled && agentId(titled);
  const kind = { ...KIND, agent };
  // Some tables have no column for writes, but a heading that is cut off might be one.
  const lacksWrites = !headings.includes("Cache Create");
  const cacheColumns = headings.filter((heading) => heading.startsWith("Ca")).length;
  if (!headings.includes("Cache Read") || (lacksWrites && cacheColumns > 1)) {
    return withoutShare(kind, NO_CACHE_COLUMNS);
  }

  // Unless an agent's input has always excluded the cache, the total must tell.
  const excludesCache = agent && descriptionOf(agent).ccusage?.inputExcludesCache;

  /** @type {(row: string[]) => Tokens | undefined} */
  const tokensOf = (row) => {
    const [input, output, read, printedTotal] = ["Input", "Output", "Cache Read", "Total Tokens"].map(
      (heading) => printedCount(cell(row, heading))?.value,
    );
    const written = lacksWrites ? 0 : printedCount(cell(row, "Cache Create"))?.value;
    if (input === undefined || output === undefined || read === undefined || written === undefined) return;
    const total = printedTotal ?? (excludesCache ? input + output + written + read : undefined);
    return total === undefined ? undefined : { input, output, written, read, total };
  };

  const totalRow = rows.findLast((row) => row.includes("Total"));
  if (!totalRow) return withoutShare(kind, "The table's Total row is missing.");
  const tokens = tokensOf(totalRow);
  if (!tokens) return withoutShare(kind, "Digits in the table's Total row are cut off.");

  const counted = rows.filter(
    (row) => row !== totalRow && /\d/.test(cell(row, "Input")) && !row.some((text) => text.startsWith("└")),
  );
  /** @param {string[]} row */
  const agentOf = (row) => {
    const name = cell(row, "Agent")?.replace(/^- /, "");
    return name && name !== "All" ? agentId(name) : undefined;
  };
  const costOf = (/** @type {string[]} */ row) => printedDollars(cell(row, "Cost (USD)"));
  /** @param {string[]} row */
  const partsOf = (row) => {
    const own = agentOf(row);
    return own ? [{ agent: own, tokens: tokensOf(row), cost: costOf(row) }] : [];
  };
  const parts = counted.flatMap(partsOf);
  /** @type {LabelledRow[]} */
  const dated = [];
  for (const row of /^(?:Date|Week|Month)$/.test(headings[0]) ? counted : []) {
    if (row[0])
      dated.push({ label: row[0], tokens: tokensOf(row), cost: costOf(row), agents: [], parts: [] });
    // Each agent's row follows that of its date.
    for (const part of partsOf(row)) {
      dated.at(-1)?.parts.push(part);
      dated.at(-1)?.agents.push(part.agent);
    }
  }
  // A row's further models have lines of their own.
  const continued = new Set(
    rows.filter((_, index) => cell(rows[index + 1] ?? [], "Models") && !cell(rows[index + 1], "Input")),
  );
  const sessions = counted.map((row) => ({
    isReal: isSessionId(cell(row, "Session")),
    agent: agentOf(row),
    models: continued.has(row) ? [] : [cell(row, "Models")?.replace(/^- /, "")],
    cost: costOf(row),
    tokens: tokensOf(row),
  }));
  const named = [...new Set(parts.map((part) => part.agent))];
  // One agent's rows prove nothing about the Total row if other rows were left out of the copy.
  const isPartial = named.length === 1 && sumOfReads(parts) !== tokens.read;
  const report = {
    tokens,
    costUsd: costOf(totalRow),
    names: counted.flatMap((row) => (agentOf(row) ? cell(row, "Agent").replace(/^- /, "") : [])),
    parts,
    dated,
    areWeeks: headings[0] === "Week" || title.includes("Weekly"),
    agents: agent ? [agent] : isPartial ? [] : named,
    sessions: headings.includes("Session") ? sessions : undefined,
  };
  return readFiltered(KIND, report, filter);
}

/** @param {{tokens: Tokens | undefined}[]} parts */
const sumOfReads = (parts) => parts.reduce((sum, { tokens }) => sum + (tokens?.read ?? 0), 0);

/** @param {Paste} paste */
export function read({ text, flat, filter }) {
  const tables = tablesIn(text).filter(
    ({ title, headings }) => title || headings.some((heading) => OWN_HEADINGS.includes(heading)),
  );
  if (tables.length > 0)
    return readWithoutRepeats(
      tables,
      (table, chosen) => ({ ...readTable(table, chosen), at: table.at }),
      filter,
    );
  if (/usage data found/.test(flat)) return [withoutShare(KIND, EMPTY_REPORT)];
  return /Usage Report - |(?:Token|CLI) Usage Report|Code Session Usage - /.test(flat)
    ? [withoutShare(KIND, NO_CACHE_COLUMNS)]
    : [];
}
