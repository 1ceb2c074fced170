// What ccusage's JSON and its tables have in common, once their rows are read.

import { agentId, descriptionOf } from "../../agents/lookup.js";
import { NONE, showCount } from "../../core/counts.js";
import { counted, formatValue } from "../../core/format.js";
import { hasFigures, TOTALS } from "../../core/reading.js";
import {
  addAgentFigure,
  cachedShare,
  DAMAGED,
  inputOutputRatio,
  ofAgent,
  ofSessions,
  promptOf,
  readingOf,
  withoutShare,
} from "../../core/tally.js";
import { costByModel } from "./ccusage-models.js";
import { MONTHLY, medianMonth, wholeMonthRows } from "./ccusage-months.js";
import { addsUp, datedRowsOf, extentOf, ownRowsOf, sumTokens } from "./ccusage-rows.js";

/** @import { Notice } from "../../core/notice.js" */
/** @import { Figure } from "../../core/types.js" */
/** @import { Reading } from "../../core/reading.js" */
/** @import { ReportKind, Tally } from "../../core/tally.js" */
/** @import { DatedRow, LabelledRow, Part, Tokens } from "./ccusage-rows.js" */

/**
 * @typedef {object} UsageReport
 * @property {Tokens | undefined} tokens The grand total.
 * @property {Tokens} [ofRows] What the rows add up to, where damaged ones were left out.
 * @property {number} [costUsd]
 * @property {import("./ccusage-models.js").ModelCost[]} [models]
 * @property {boolean} [lacksRows] Damaged rows are missing from `tokens`.
 * @property {string[]} names The agents of its rows, as printed.
 * @property {Part[]} parts The rows that belong to one agent.
 * @property {string[]} agents Every agent that the report is known to cover.
 * @property {Session[]} [sessions] The rows of a session report.
 * @property {LabelledRow[]} [dated] The rows of a report by day, week or month.
 * @property {{rows: DatedRow[], from?: string, to?: string}} [narrowedFrom] The rows of any date, and the dates chosen.
 * @property {boolean} [areWeeks]
 * @property {number} [calls]
 * @property {Figure["basis"]} [basis]
 * @property {Notice[]} [cautions]
 */

/** @typedef {{isReal: boolean, agent?: string, models: string[], cost?: number, tokens: Tokens | undefined}} Session */

export const RUN_CCUSAGE = "Run `npx ccusage@latest monthly --by-agent --json`.";
export const EMPTY_REPORT = "The report is empty: ccusage found no logs for that agent or period.";
const SESSION_ID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}|^ses_/i;
const RUN_SESSIONS = "Run `npx ccusage@latest session --json`.";

/** @param {string} id */
export const isSessionId = (id) => SESSION_ID.test(id);

/**
 * No version is printed, so the total decides. Where the four counts exceed it, input holds cache
 * reads (Codex, before version 20). A total above them only shows thinking tokens.
 * @param {Tokens} tokens
 * @returns {Tally | undefined}
 */
function settle({ input, output, written, read, total }) {
  /** @param {number} value */
  const exact = (value) => ({ ...NONE, value });
  const shared = { read: exact(read), output: exact(output) };
  const excess = input + output + written + read - total;
  if (excess <= 0)
    return {
      ...shared,
      convention: "excludes",
      input: exact(input),
      written: exact(written),
      reasoning: exact(0 - excess),
    };
  if (excess > Math.min(input, read + written)) return undefined;
  return { ...shared, convention: "includes", input: exact(total - output) };
}

/**
 * @param {Reading} reading
 * @param {UsageReport} report
 * @param {Tokens} whole
 */
function addSplit(reading, { agents, parts }, whole) {
  if (!addsUp(parts, whole)) {
    reading.cautions?.push(`This pools several agents without a split. ${RUN_CCUSAGE}`);
    return;
  }
  let mostPrompt = 0;
  for (const agent of agents) {
    const tokens = sumTokens(parts.filter((part) => part.agent === agent).map((part) => part.tokens));
    const tally = tokens && settle(tokens);
    const prompt = tally ? promptOf(tally).value : 0;
    if (prompt > mostPrompt) [mostPrompt, reading.mainAgent] = [prompt, agent];
    const share = tally && cachedShare(tally);
    if (!share || "cause" in share) continue;
    addAgentFigure(reading, descriptionOf(agent), "cachedShare", share.figure, share.arithmetic);
    const ratio = inputOutputRatio(tally);
    if (ratio)
      addAgentFigure(reading, descriptionOf(agent), "inputOutputRatio", ratio.figure, ratio.arithmetic);
  }
}

/**
 * @param {{cost?: number}[]} items
 * @returns {{figure: Figure, working: string} | undefined}
 */
function medianCost(items, of = "session") {
  const costs = items.flatMap(({ cost }) => cost ?? []).sort((one, other) => one - other);
  if (!costs.some((cost) => cost > 0)) return undefined;
  const middle = (costs.length - 1) / 2;
  const value = (costs[Math.floor(middle)] + costs[Math.ceil(middle)]) / 2;
  return {
    figure: { value, statistic: "median", basis: { count: costs.length, of } },
    working: `the median cost of ${counted(costs.length, of)} is ${formatValue(value, "usd")}.`,
  };
}

/**
 * Some agents log each sub-agent and each review of an approval apart, and ccusage lists those as
 * sessions. Only its model marks a review, and nothing marks a sub-agent.
 * @param {Reading} reading
 * @param {Session[]} rows
 */
function withoutReviews(reading, rows) {
  const { agents = [], cautions } = reading;
  let sessions = rows;
  for (const { id, name, ccusage } of agents.map(descriptionOf)) {
    const reviewModels = ccusage?.reviewModels;
    if (!reviewModels) continue;
    const kept = sessions.filter(
      ({ agent = id, models }) => agent !== id || models.length !== 1 || !reviewModels.includes(models[0]),
    );
    const reviews = sessions.length - kept.length;
    const leftOut = reviews
      ? ` It leaves out ${counted(reviews, "row")} with only the model that reviews approvals.`
      : "";
    cautions?.push(
      `ccusage lists ${name}'s sub-agents as sessions, which can lower cost per session.${leftOut} The logs tell them apart.`,
    );
    sessions = kept;
  }
  return sessions;
}

/**
 * @param {Reading} reading
 * @param {Session[]} rows
 * @param {Tokens} whole
 */
function addCost(reading, rows, whole) {
  /** @param {string} cause */
  const leaveOut = (cause) => {
    reading.unmeasured = { ...reading.unmeasured, costPerSession: `${cause} ${RUN_SESSIONS}` };
  };
  const used = rows.filter(({ tokens }) => tokens?.total !== 0);
  if (!addsUp(used, whole)) return leaveOut("Some of the report's rows are missing or cut off.");
  if (!used.every(({ isReal }) => isReal)) {
    return leaveOut("The rows are not identified as sessions; ccusage 15 to 17 lists project folders.");
  }
  const sessions = withoutReviews(reading, used);
  if (sessions.length === 0) return leaveOut("Every row could be the review of an approval.");
  reading.totals = { ...reading.totals, sessions: sessions.length };
  const agents = reading.agents ?? [];
  for (const { where, figure } of reading.findings) {
    const isWhole = !where.agent || agents.length === 1;
    const count = sessions.filter((session) => isWhole || session.agent === where.agent).length;
    if (figure && count > 0) figure.basis = ofSessions(count);
  }
  const cost = medianCost(sessions);
  if (!cost) return leaveOut("The report carries no costs.");

  const onlyAgent = agents.length === 1 ? agents[0] : undefined;
  reading.findings = [...reading.findings, ...ofAgent({ costPerSession: cost.figure }, onlyAgent)];
  reading.workings?.push(`Cost per session: ${cost.working}`);
  const unpriced = sessions.filter((session) => session.cost === undefined).length;
  if (unpriced)
    reading.cautions?.push(`Cost per session leaves out ${counted(unpriced, "session")} with no price.`);
  if (onlyAgent) return;
  for (const agent of agents) {
    const own = medianCost(sessions.filter((session) => session.agent === agent));
    if (own) addAgentFigure(reading, descriptionOf(agent), "costPerSession", own.figure, own.working);
  }
}

/**
 * The days with use. A day has no cost unless all of its rows have a price.
 * @param {DatedRow[]} rows
 */
function daysOf(rows) {
  const used = rows.filter(({ tokens }) => tokens?.total !== 0);
  return Array.from(Map.groupBy(used, ({ span }) => span.from).values(), (own) => ({
    cost: own.reduce((sum, { cost }) => sum + (cost ?? Number.NaN), 0) || undefined,
  }));
}

/**
 * @param {Reading} reading
 * @param {DatedRow[]} rows Each of one day.
 */
function addCostPerDay(reading, rows) {
  const days = daysOf(rows);
  reading.totals = { ...reading.totals, activeDays: days.length };
  const cost = medianCost(days, "day");
  if (!cost) {
    reading.unmeasured = {
      ...reading.unmeasured,
      costPerDay: "No day of the report has a price for all of its use.",
    };
    return;
  }
  const agents = reading.agents ?? [];
  const onlyAgent = agents.length === 1 ? agents[0] : undefined;
  reading.findings = [...reading.findings, ...ofAgent({ costPerDay: cost.figure }, onlyAgent)];
  reading.workings?.push(`Cost per day: ${cost.working}`);
  const unpriced = days.filter((day) => day.cost === undefined).length;
  if (unpriced)
    reading.cautions?.push(`Cost per day leaves out ${counted(unpriced, "day")} with use that has no price.`);
  for (const agent of onlyAgent ? [] : (reading.extent?.agents ?? [])) {
    const own = medianCost(daysOf(ownRowsOf(rows, agent)), "day");
    if (own) addAgentFigure(reading, descriptionOf(agent), "costPerDay", own.figure, own.working);
  }
}

/**
 * @param {Reading} reading
 * @param {NonNullable<UsageReport["narrowedFrom"]>} dated Days or months.
 */
function addMonthly(reading, { rows, ...chosen }) {
  const agents = reading.agents ?? [];
  const onlyAgent = agents.length === 1 ? agents[0] : undefined;
  for (const monthly of MONTHLY) {
    const { metric, title } = monthly;
    const median = medianMonth(wholeMonthRows(rows, chosen), monthly);
    if (typeof median === "string") {
      reading.unmeasured = { ...reading.unmeasured, [metric]: median };
      continue;
    }
    reading.findings = [...reading.findings, ...ofAgent({ [metric]: median.figure }, onlyAgent)];
    reading.workings?.push(`${title}: ${median.working}`);
    if (median.leftOut)
      reading.cautions?.push(
        `${title} leaves out ${counted(median.leftOut, "month")} with use that has no price.`,
      );
    for (const agent of onlyAgent ? [] : (reading.extent?.agents ?? [])) {
      const own = medianMonth(wholeMonthRows(ownRowsOf(rows, agent), chosen), monthly);
      if (typeof own !== "string")
        addAgentFigure(reading, descriptionOf(agent), metric, own.figure, own.working);
    }
  }
}

/**
 * @param {ReportKind} format
 * @param {UsageReport} report
 * @returns {Reading}
 */
export function readReport(format, report) {
  const { tokens, agents, sessions, calls, basis } = report;
  const cautions = [...(report.cautions ?? [])];
  const kind = { ...format, agent: agents.length === 1 ? agents[0] : undefined };
  if (!tokens) return withoutShare(kind, DAMAGED);
  if (Object.values(tokens).every((count) => count === 0)) return withoutShare(kind, EMPTY_REPORT);
  const tally = settle(tokens);
  if (!tally) return withoutShare(kind, "The token counts do not fit the report's own total.");

  const workings = [];
  if (tally.convention === "includes") {
    workings.push(
      `The counts add up to more than the report's total, so input is the total less output: ${showCount(tally.input)}.`,
    );
  }
  if (agents.length === 0) workings.push("The report names no agent. With `--by-agent` it does.");
  if (agents.length > 1)
    workings.push(`The report pools ${agents.map((id) => descriptionOf(id).name).join(", ")}.`);
  const unlisted = new Set(report.names.filter((name) => agentId(name) === "other")).size;
  if (unlisted > 1)
    cautions.push(`${unlisted} agents that this site does not list are pooled as “another agent”.`);
  const totals = { ...(calls && { calls }), costUsd: report.costUsd };
  const reading = readingOf(kind, tally, { workings, cautions, basis, totals });
  if (!hasFigures(reading)) return reading;
  const byModel = costByModel(report.models ?? [], reading.totals?.costUsd ?? Number.NaN);
  if (byModel) reading.costByModel = byModel;
  if (report.lacksRows) reading.lowerBounds = TOTALS.filter((total) => reading.totals?.[total] !== undefined);
  const { rows, problem } = datedRowsOf(report);
  if (problem) reading.problems = [...(reading.problems ?? []), problem];
  if (agents.length > 1) {
    reading.agents = agents;
    addSplit(reading, report, report.ofRows ?? tokens);
  }
  if (sessions) addCost(reading, sessions, report.ofRows ?? tokens);
  if (rows && addsUp(rows, tokens)) {
    const extent = extentOf(rows, agents);
    Object.assign(reading, { extent, period: { from: extent.from, to: extent.to } });
    if (rows.every(({ span }) => span.from === span.to)) addCostPerDay(reading, rows);
    addMonthly(reading, report.areWeeks ? { rows: [] } : (report.narrowedFrom ?? { rows }));
  }
  return reading;
}
