// What one reading gave, how it was read, and what it leaves unmeasured.

/** @import { Catalog, Line, Reading } from "../../core/types.js" */
import { agentName } from "../../agents/names.js";
import { figureForRow, own } from "../../compare/matching.js";
import { formatValue } from "../../core/format.js";
import { hasFigures } from "../inputs.js";
import { compositionTable } from "./composition.js";
import { html } from "./elements.js";
import { address, bullets, fold, prose } from "./prose.js";

/** @typedef {{catalog: Catalog, metric?: string, lines: Line[]}} Page */

const WORKINGS_SHOWN_OPEN = 12;
const FIGURES_NAMED = 5;

/**
 * Whether the reading has a figure for this line, used or not.
 * @param {Reading} reading
 * @param {Line} line
 */
export const fills = (reading, { row, metric }) =>
  Boolean(row ? figureForRow(reading, row) : metric && own(reading.figures, metric.id));

/**
 * @param {string} key Tells this reading's folds from others'.
 * @param {Reading} reading
 * @param {Page} page
 */
export function readingDetails(key, reading, page) {
  const workings = reading.workings ?? [];
  const missing = whatIsMissing(reading, page);
  const fillsNothing = !page.lines.some((line) => fills(reading, line));
  return [
    headline(reading, page),
    fillsNothing && whereItCounts(reading, page),
    ...(reading.cautions ?? []).map((text) => html("p", {}, html("b", {}, "Caution: "), ...prose(text))),
    workings.length > 0 &&
      fold(
        `${key}-workings`,
        "How it was read",
        () => [bullets(workings)],
        workings.length <= WORKINGS_SHOWN_OPEN,
      ),
    ...(reading.compositions ?? []).map((composition) => compositionTable(composition, page.catalog)),
    missing.length > 0 &&
      fold(
        `${key}-missing`,
        "What it leaves unmeasured",
        () => [bullets(missing)],
        fillsNothing || missing.length < 3,
      ),
  ];
}

/**
 * The figures themselves, each with its split by agent. The page's own metric comes first.
 * @param {Reading} reading
 * @param {Page} page
 */
function headline({ figures, byAgent = {} }, { catalog, metric: only }) {
  const ordered = [...catalog.metrics].sort(
    (one, other) => Number(other.id === only) - Number(one.id === only),
  );
  const named = ordered.flatMap(({ id, title, unit }) => {
    const split = Object.entries(byAgent).flatMap(([agent, agentFigures]) => {
      const figure = own(agentFigures, id);
      return figure ? [`${agentName(agent)} ${formatValue(figure.value, unit)}`] : [];
    });
    const overall = own(figures, id);
    if (!overall) return split.length ? [`${title}: ${split.join(", ")}`] : [];
    return [
      `${title}: ${formatValue(overall.value, unit)}${split.length > 1 ? ` (${split.join(", ")})` : ""}`,
    ];
  });
  const shown = named.length > FIGURES_NAMED ? [named[0], `${named.length - 1} more metrics`] : named;
  return shown.length > 0 && html("p", { class: "rd-mine" }, html("b", {}, shown.join(" · ")));
}

/**
 * @param {Reading} reading
 * @param {Page} page
 */
function whereItCounts(reading, { lines, metric }) {
  if (lines.some(({ row }) => row?.scope.idleSeconds && own(reading.figures, row.metric))) {
    return html(
      "p",
      {},
      "Each published figure is for one length of pause. Type yours into that pause's field.",
    );
  }
  const link = html("a", { href: address("compare/") }, "See it in the whole table");
  return (
    Boolean(metric) && hasFigures(reading) && html("p", {}, "It has no figure for these rows. ", link, ".")
  );
}

/**
 * @param {Reading} reading
 * @param {Page} page
 */
function whatIsMissing({ unmeasured }, { catalog, metric }) {
  /** @type {Map<string, string[]>} */
  const titlesByReason = new Map();
  for (const { id, title } of catalog.metrics) {
    const reason = (!metric || id === metric) && own(unmeasured, id);
    if (reason) titlesByReason.set(reason, [...(titlesByReason.get(reason) ?? []), title]);
  }
  return [...titlesByReason].map(([reason, titles]) => `${titles.join(", ")}: ${reason}`);
}
