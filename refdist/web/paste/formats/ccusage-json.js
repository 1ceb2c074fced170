// `ccusage … --json`, versions 15 to 20. Totals, rows, agents and models all repeat the same tokens.

import { agentId, DESCRIPTIONS, descriptionOf } from "../../agents/lookup.js";
import { exactCount } from "../../core/counts.js";
import { counted } from "../../core/format.js";
import { notice } from "../../core/notice.js";
import { ofSessions } from "../../core/tally.js";
import { objectsOf } from "../../io/fields.js";
import { isObject } from "../../io/json.js";
import { isSessionId, RUN_CCUSAGE } from "./ccusage.js";
import { readFiltered, readWithoutRepeats } from "./ccusage-narrowing.js";
import { sumTokens } from "./ccusage-rows.js";

/** @import { Paste } from "../../agents/contract.js" */
/** @import { Json } from "../../io/json.js" */
/** @import { UsageReport, Session } from "./ccusage.js" */
/** @import { LabelledRow, Part, Tokens } from "./ccusage-rows.js" */

const KIND = { format: "ccusage-json", label: "ccusage JSON", instead: RUN_CCUSAGE };
const LISTS = ["session", "sessions", "monthly", "weekly", "daily", "blocks", "entries", "data"];
const FINEST_FIRST = ["daily", "weekly", "monthly"];

/**
 * @param {Json} row
 * @returns {Tokens | undefined}
 */
function tokensOf(row) {
  const counts = row.tokenCounts ?? row;
  const { inputTokens: input, outputTokens: output, cachedInputTokens: readWithinInput } = counts;
  const { cacheCreationInputTokens = 0, cacheCreationTokens: written = cacheCreationInputTokens } = counts;
  const read = counts.cacheReadTokens ?? counts.cacheReadInputTokens ?? readWithinInput;
  if (![input, output, written, read].every(exactCount)) return undefined;
  const total = row.totalTokens ?? input + output + written + (readWithinInput === undefined ? read : 0);
  return exactCount(total) && { input, output, written, read, total };
}

/**
 * @param {Json} row
 * @returns {string[]} The agents that the row names.
 */
function namesOf(row) {
  const isPooled = row.agent === "all";
  const names = isPooled
    ? (row.metadata?.agents ?? objectsOf(row.agents).map(({ agent }) => agent))
    : [row.agent];
  return Array.isArray(names) ? names.filter((name) => typeof name === "string") : [];
}

/** @param {Json} row */
const agentsOf = (row) => namesOf(row).map(agentId);

/** @param {Json} row */
const costOf = (row) => row.totalCost ?? row.costUSD;

/**
 * ccusage prints 0 for a model whose price it does not know.
 * @param {Json} row
 */
const lacksPrice = (row) =>
  [row, ...objectsOf(row.modelBreakdowns)].some(
    (part) => (part.cost ?? costOf(part)) === 0 && part.outputTokens > 0,
  );

/** @param {Json} row */
function pricedCostOf(row) {
  const cost = costOf(row);
  return Number.isFinite(cost) && cost >= 0 && cost < 1e12 && !lacksPrice(row) ? cost : undefined;
}

/** @param {Json} row */
const modelCosts = (row) =>
  objectsOf(row.modelBreakdowns).flatMap(({ modelName: model, cost }) =>
    typeof model === "string" && Number.isFinite(cost) && cost > 0 ? [{ model, cost }] : [],
  );

/** @param {Json} row */
const spentIn = (row) => ({ tokens: tokensOf(row), cost: pricedCostOf(row), models: modelCosts(row) });

/**
 * @param {Json} row
 * @returns {Part[]}
 */
const partsOf = (row) =>
  (Array.isArray(row.agents) ? objectsOf(row.agents) : [row]).flatMap((part) => {
    const agents = agentsOf(part);
    return agents.length === 1 ? [{ agent: agents[0], ...spentIn(part) }] : [];
  });

/**
 * With `--sections`, the finest of the lists gives the dates.
 * @param {Json} document
 * @param {Json[]} otherwise The rows of the report's own list.
 * @returns {{dated: LabelledRow[], areWeeks: boolean}}
 */
function datedPart(document, otherwise) {
  const list = FINEST_FIRST.find((key) => Array.isArray(document[key]));
  const rows = list ? objectsOf(document[list]).filter(tokensOf) : otherwise;
  return {
    dated: rows.flatMap((row) => {
      const label = row.date ?? row.week ?? row.month ?? (list && row.period);
      if (typeof label !== "string") return [];
      return [{ label, ...spentIn(row), agents: agentsOf(row), parts: partsOf(row) }];
    }),
    areWeeks: list === "weekly" || rows.some((row) => "week" in row),
  };
}

/**
 * A report for one agent does not name it. Some agents have a layout of their own;
 * the others are shared, and a model's name does not tell the agent.
 * @param {Json[]} rows
 */
function agentByLayout(rows) {
  if (rows.length === 0 || rows.some((row) => "agent" in row)) return undefined;
  return DESCRIPTIONS.find(({ ccusage }) => ccusage?.rowKeys?.every((key) => rows.every((row) => key in row)))
    ?.id;
}

/**
 * @param {Json} row
 * @returns {Session}
 */
function sessionOf(row) {
  const [agent] = agentsOf(row);
  const id = row.sessionId ?? row.period ?? row.session;
  const cost = costOf(row);
  return {
    // An id of another shape is a session's too, unless this agent's rows were ever folders.
    isReal:
      (typeof id === "string" && isSessionId(id)) ||
      (agent !== undefined && !descriptionOf(agent).ccusage?.foldersAsSessions),
    agent,
    models: Array.isArray(row.modelsUsed) ? row.modelsUsed : Object.keys(row.models ?? {}),
    cost: Number.isFinite(cost) && cost > 0 && cost < 1e12 ? cost : undefined,
    tokens: tokensOf(row),
  };
}

/**
 * @param {Json} document
 * @returns {UsageReport}
 */
function reportOf(document) {
  const list = LISTS.find((key) => Array.isArray(document[key])) ?? "projects";
  const listed = objectsOf(isObject(document[list]) ? Object.values(document[list]).flat() : document[list]);
  const rows = listed.filter(tokensOf);
  const lost = listed.length - rows.length;
  const totals = document.totals ?? document.summary;
  const byLayout = agentByLayout(rows);
  const calls = list === "entries" ? [rows.length] : rows.map((row) => row.entries);
  const ofRows = lost > 0 && rows.length === 0 ? undefined : sumTokens(rows.map(tokensOf));
  const hasTotals = isObject(totals) && "inputTokens" in totals;
  const printed = hasTotals ? tokensOf(totals) : undefined;
  const leftOutOf = printed ? "Figures by agent or session leave" : "This leaves";
  return {
    tokens: printed ?? (hasTotals && rows.length === 0 ? undefined : ofRows),
    ofRows: lost > 0 ? ofRows : undefined,
    costUsd: isObject(totals) && !listed.some(lacksPrice) ? costOf(totals) : undefined,
    models: rows.flatMap(modelCosts),
    lacksRows: lost > 0 && !printed,
    names: listed.flatMap(namesOf),
    agents: byLayout ? [byLayout] : [...new Set(listed.flatMap(agentsOf))],
    parts: rows.flatMap(partsOf),
    sessions: list.startsWith("session") ? rows.map(sessionOf) : undefined,
    ...datedPart(document, rows),
    calls: calls.every(exactCount) ? calls.reduce((sum, count) => sum + count, 0) : undefined,
    basis: list === "entries" ? ofSessions(1) : undefined,
    cautions: [
      ...(list === "entries" ? [notice("oneSession")] : []),
      ...(lost > 0 ? [`${leftOutOf} out ${counted(lost, "row")} with a missing or damaged count.`] : []),
    ],
  };
}

/** @param {Paste} paste */
export const read = ({ documents, filter }) =>
  readWithoutRepeats(
    documents,
    (document, chosen) => ({ ...readFiltered(KIND, reportOf(document), chosen), at: document }),
    filter,
  );
