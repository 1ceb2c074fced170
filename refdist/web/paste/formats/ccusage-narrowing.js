// A ccusage report under a filter. Its rows are added up again, and none is ever split.

import { expiringAgents } from "../../agents/lookup.js";
import { spellPeriod } from "../../core/age.js";
import { counted } from "../../core/format.js";
import { readPeriods } from "../../core/periods.js";
import { withoutShare } from "../../core/tally.js";
import { readReport } from "./ccusage.js";
import { MONTHLY } from "./ccusage-months.js";
import { datedRowsOf, ownRowsOf, sumTokens } from "./ccusage-rows.js";

/** @import { ReportKind } from "../../core/tally.js" */
/** @import { Reading } from "../../core/reading.js" */
/** @import { Filter } from "../../core/records.js" */
/** @import { UsageReport } from "./ccusage.js" */

const RUN_DAILY = "Run `npx ccusage@latest daily --by-agent --json`.";
const NO_DATES = `This report was not filtered: that takes all of its rows, each with a date. ${RUN_DAILY}`;
const NO_SPLIT = `This report does not tell agents apart, so it was not filtered by agent. ${RUN_DAILY}`;
const NO_MODELS = "A report is not filtered by model, so this covers all of them. The logs can be.";
const FROM_DATES = ["costPerDay", ...MONTHLY.map(({ metric }) => metric)];
const NO_ROWS = "No row of the report fits these filters.";

/** @param {Filter} [filter] */
const narrows = ({ agent, model, from, to } = {}) => Boolean(agent || model || from || to);

/**
 * @param {ReportKind} kind
 * @param {UsageReport} report
 * @param {Filter} filter
 * @returns {Reading}
 */
function readWithin(kind, report, filter) {
  const { agent, from, to } = filter;
  const { rows: all = [] } = datedRowsOf(report);
  const isOthers = agent && report.agents.join() !== agent;
  const ofAnyDate = isOthers ? ownRowsOf(all, agent) : all;
  const touching = ofAnyDate.filter(({ span }) => !(from && span.to < from) && !(to && span.from > to));
  const rows = touching.filter(({ span }) => !(from && span.from < from) && !(to && span.to > to));
  const inside = new Set(rows);
  const straddling = new Set(touching.flatMap((row) => (inside.has(row) ? [] : spellPeriod(row.span))));
  const cautions = straddling.size
    ? [
        `This leaves out ${counted(straddling.size, report.areWeeks ? "week" : "month")} only partly within the dates (${[...straddling].join("; ")}), because a row is never split. ${RUN_DAILY}`,
      ]
    : [];
  const filters = Object.fromEntries(Object.entries(filter).filter(([, value]) => value));
  if (rows.length === 0)
    return { ...withoutShare({ ...kind, instead: RUN_DAILY }, NO_ROWS), filters, cautions };

  const named = [...new Set(rows.flatMap((row) => row.agents))];
  const reading = readReport(kind, {
    tokens: sumTokens(rows.map((row) => row.tokens)),
    costUsd: rows.reduce((sum, { cost }) => sum + (cost ?? Number.NaN), 0),
    names: named.includes("other") ? report.names : [],
    agents: named.length ? named : report.agents,
    parts: rows.flatMap((row) => row.parts),
    models: rows.flatMap((row) => row.models ?? []),
    dated: rows,
    narrowedFrom: { rows: ofAnyDate, from, to },
    areWeeks: report.areWeeks,
    cautions: [...cautions, ...(report.cautions ?? [])],
  });
  return { ...reading, filters };
}

/**
 * @param {UsageReport} report
 * @param {string} agent
 */
function firstDate(report, agent) {
  const { rows = [] } = datedRowsOf(report);
  const own = rows.filter(({ agents }) => agents.length === 0 || agents.includes(agent));
  return own.map(({ span }) => span.from).sort()[0];
}

/**
 * What cannot be applied is said, and is not among the reading's filters.
 * @param {ReportKind} kind
 * @param {UsageReport} report
 * @param {Filter} [filter]
 * @returns {Reading}
 */
export function readFiltered(kind, report, filter = {}) {
  const whole = readReport(kind, report);
  const { extent } = whole;
  const { model, agent, ...dates } = filter;
  const isOfAgent = agent && (extent ? extent.agents.length > 0 : whole.agents?.join() === agent);
  const applied = { ...(isOfAgent && { agent }), ...dates };
  const unapplied = extent
    ? [agent && !isOfAgent && NO_SPLIT, model && NO_MODELS]
    : [narrows({ ...filter, agent: isOfAgent ? undefined : agent }) && NO_DATES];
  const said = unapplied.flatMap((text) => text || []);
  const read = (/** @type {Filter} */ chosen) => {
    const reading = readWithin(kind, report, chosen);
    return { reading, expiring: expiringAgents(reading.agents ?? [], (id) => firstDate(report, id)) };
  };
  const reading =
    extent && narrows(applied) ? { ...readPeriods(applied, extent, read).reading, extent } : whole;
  return said.length ? { ...reading, cautions: [...said, ...(reading.cautions ?? [])] } : reading;
}

/**
 * `--sections` prints the same tokens by day, month and session. Of such reports the fullest stays, or the last;
 * under a filter, one with dates.
 * @template Report
 * @param {Report[]} reports
 * @param {(report: Report, filter?: Filter) => Reading} read
 * @param {Filter} [filter]
 */
export function readWithoutRepeats(reports, read, filter) {
  const isFiltered = narrows(filter);
  /** @type {Map<string, {report: Report, reading: Reading, rank: number[]}>} */
  const fullest = new Map();
  for (const report of reports) {
    const reading = read(report);
    const { totals, findings, extent } = reading;
    const key = `${totals?.promptTokens} ${totals?.cachedTokens}`;
    const others = findings.filter(({ metric }) => !FROM_DATES.includes(metric));
    const rank = [Number(isFiltered && extent !== undefined), others.length, findings.length];
    const lead =
      fullest
        .get(key)
        ?.rank.map((step, at) => step - rank[at])
        .find(Boolean) ?? 0;
    if (lead <= 0) fullest.set(key, { report, reading, rank });
  }
  return [...fullest.values()].map(({ report, reading }) => (isFiltered ? read(report, filter) : reading));
}
