// What lies under an input's line: its cautions, how it was read, and what its logs held.

/** @import { Comparison } from "../../compare/comparison.js" */
/** @import { Reading } from "../../core/reading.js" */
/** @import { Catalog } from "../../core/types.js" */
/** @import { Input } from "../state/inputs.js" */
import { agentName } from "../../core/catalog.js";
import { formatValue } from "../../core/format.js";
import { figureAt, splitBy } from "../../core/reading.js";
import { compositionTable } from "./composition.js";
import { html } from "./elements.js";
import { logReport } from "./log-report.js";
import { logUse } from "./log-use.js";
import { bullets } from "./prose.js";

const KEPT = "Only the figures follow you between pages, not what you gave. A new tab starts empty.";

/**
 * @param {Input} input
 * @param {Reading} reading
 * @param {Comparison} comparison
 * @param {string[]} cautions Those that its line has no room for.
 */
export function inputDetails({ logs, kept }, reading, { catalog, only }, cautions) {
  const { workings = [], compositions = [], unmeasured = {} } = reading;
  const analysis = logs?.analysis;
  const listed = (/** @type {string} */ heading, /** @type {string[]} */ items) =>
    items.length ? [html("h3", { "aria-level": 2 }, heading), bullets(items)] : [];
  return [
    ...listed("Cautions", cautions),
    analysis && logUse(analysis),
    ...listed("How it was read", workings),
    ...listed(
      "Why it has no figure for this page",
      only && Object.hasOwn(unmeasured, only) ? [unmeasured[only]] : [],
    ),
    ...listed("By agent", byAgent(reading, catalog, only)),
    ...compositions.map((composition) => compositionTable(composition, catalog)),
    analysis && logReport(analysis.report),
    html("p", { class: "rd-muted" }, kept ? KEPT : "It was read in this browser, and sent nowhere."),
  ];
}

/**
 * @param {Reading} reading
 * @param {Catalog} catalog
 * @param {string} [only] The page's metric.
 */
function byAgent(reading, catalog, only = "cachedShare") {
  const agents = [...splitBy(reading, "agent").keys()];
  const metric = catalog.metrics.find(({ id }) => id === only);
  if (agents.length < 2 || !metric) return [];
  return agents.flatMap((agent) => {
    const figure = figureAt(reading, metric.id, { agent });
    return figure
      ? `${agentName(catalog, agent)}: ${metric.title} ${formatValue(figure.value, metric.unit)}`
      : [];
  });
}
