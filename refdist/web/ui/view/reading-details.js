// What one reading gave, how it was read, and what it leaves unmeasured.

import { figureForRow } from "../../compare/matching.js";
/** @import { Catalog } from "../../core/types.js" */
/** @import { Reading } from "../../core/reading.js" */
/** @import { Pair } from "../../compare/matching.js" */
import { agentName } from "../../core/catalog.js";
import { formatValue } from "../../core/format.js";
import { figureAt, hasFigures, splitBy } from "../../core/reading.js";
import { compositionTable } from "./composition.js";
import { html } from "./elements.js";
import { address, bullets, fold, prose } from "./prose.js";

/** @typedef {{catalog: Catalog, metric?: string, pairs: Pair[]}} Page */

const WORKINGS_SHOWN_OPEN = 12;
const FIGURES_NAMED = 5;

/**
 * Whether the reading has a figure for this pair, used or not.
 * @param {Reading} reading
 * @param {Pair} pair
 */
export const fills = (reading, { row, metric }) =>
  Boolean(row ? figureForRow(reading, row) : metric && figureAt(reading, metric.id));

/**
 * @param {string} key Tells this reading's folds from others'.
 * @param {Reading} reading
 * @param {Page} page
 */
export function readingDetails(key, reading, page) {
  const workings = reading.workings ?? [];
  const missing = whatIsMissing(reading, page);
  const fillsNothing = !page.pairs.some((pair) => fills(reading, pair));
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
function headline(reading, { catalog, metric: only }) {
  const ordered = [...catalog.metrics].sort(
    (one, other) => Number(other.id === only) - Number(one.id === only),
  );
  const named = ordered.flatMap(({ id, title, unit }) => {
    const split = [...splitBy(reading, "agent").keys()].flatMap((agent) => {
      const figure = figureAt(reading, id, { agent });
      return figure ? [`${agentName(catalog, agent)} ${formatValue(figure.value, unit)}`] : [];
    });
    const overall = figureAt(reading, id);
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
function whereItCounts(reading, { pairs, metric }) {
  if (pairs.some(({ row }) => row?.scope.idleSeconds && figureAt(reading, row.metric))) {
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
function whatIsMissing({ unmeasured = {} }, { catalog, metric }) {
  /** @type {Map<string, string[]>} */
  const titlesByReason = new Map();
  for (const { id, title } of catalog.metrics) {
    const reason = (!metric || id === metric) && Object.hasOwn(unmeasured, id) && unmeasured[id];
    if (reason) titlesByReason.set(reason, [...(titlesByReason.get(reason) ?? []), title]);
  }
  return [...titlesByReason].map(([reason, titles]) => `${titles.join(", ")}: ${reason}`);
}
