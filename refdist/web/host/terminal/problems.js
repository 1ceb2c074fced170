// Says what was not read or not used. A page shows what can be chosen; a command takes any word.

/** @import { Reading } from "../../core/reading.js" */
/** @import { Filter } from "../../core/records.js" */
/** @import { Catalog } from "../../core/types.js" */
/** @import { Extent } from "../../measure/analyser.js" */
import { WHERE_LOGS_ARE } from "../../measure/report.js";

const NO_CALLS =
  "No model calls were found. The manual says where each agent keeps its logs, and whether logging must be switched on first.";

/** @param {string[]} names */
const listed = (names) => names.join(", ") || "none";

/**
 * @param {Reading} reading
 * @param {Catalog} catalog
 */
export function problemsOf({ problems = [], unknown = [] }, { metrics }) {
  const own = problems.map((problem) => (WHERE_LOGS_ARE.includes(problem) ? NO_CALLS : problem));
  const names = unknown.map(({ name, text, nearest }) => {
    const title = metrics.find(({ id }) => id === nearest)?.title;
    const hint = title ? ` The nearest is “${title}”.` : "";
    return `No metric is called “${name}”, so ${text} is not compared (no-reference).${hint}`;
  });
  return [...new Set(own), ...names];
}

/**
 * Why a filter leaves nothing of the logs.
 * @param {Filter} filter
 * @param {Extent} extent
 */
export function whyNoCalls({ agent, model }, { agents, models, months }) {
  if (agent && !agents.includes(agent))
    return `The logs have no calls of the agent “${agent}”. Their agents: ${listed(agents)}.`;
  if (model && !models.includes(model))
    return `The logs have no calls of the model “${model}”. Their models: ${listed(models)}.`;
  return `No call in the logs fits the filter. Their agents: ${listed(agents)}. Their models: ${listed(models)}. Their months: ${listed(months)}.`;
}

/**
 * A reading fits a filter if it was narrowed to it, or held nothing else.
 * @param {Reading} reading Not of logs that are at hand.
 * @param {Filter} filter
 * @returns {string | undefined}
 */
export function whyUnfiltered({ label, agents, period, filters }, { agent, model, from, to }) {
  const isInPeriod = period && period.from >= (from ?? period.from) && period.to <= (to ?? period.to);
  const misfits = [
    agent &&
      ![filters?.agent, agents?.join()].includes(agent) &&
      `the agent “${agent}” (${agents?.length ? `it covers ${listed(agents)}` : "it names no agent"})`,
    model && filters?.model !== model && `the model “${model}” (it has no figures by model)`,
    (from || to) &&
      !isInPeriod &&
      `those dates (${period ? `it covers ${period.from} to ${period.to} as a whole` : "it has no dates"})`,
  ].filter(Boolean);
  if (misfits.length === 0) return undefined;
  return `Left out “${label}”, which cannot be narrowed to ${misfits.join(" or ")}.`;
}

/**
 * @param {string | undefined} beside
 * @param {Catalog} catalog
 */
export function whyNotBeside(beside, { rows }) {
  const known = [...new Set(rows.flatMap(({ citation, set }) => [citation, set ?? citation]))];
  if (!beside || known.includes(beside)) return undefined;
  return `No citation or set is called “${beside}”. There are: ${known.sort().join("; ")}.`;
}
