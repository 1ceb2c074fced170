// Puts the rows of a context report through the publications' mappings. Which row belongs to which
// metric is a judgement that the reference document makes, so no row is named here.

import { shareOf, showCount, sumCounts } from "./counts.js";
import { formatValue } from "./format.js";
import { notice, worded } from "./notice.js";
import { coversSize } from "./scope.js";
import { ofAgent } from "./tally.js";

/** @import { Catalog, Composition, Figure, Mapping } from "./types.js" */
/** @import { Coded } from "./notice.js" */
/** @import { Reading } from "./reading.js" */
/** @import { Count } from "./counts.js" */

/**
 * @typedef {object} ContextReport
 * @property {string} [agent]
 * @property {string} tool As mappings name it.
 * @property {{label: string, count: Count}[]} rows What is in the prompt.
 * @property {number} snapshots How many contexts the rows pool.
 * @property {Count} [total] Where the tool prints one; otherwise the rows are added up.
 * @property {number} [size] The prompt's tokens, where the report is of one prompt.
 * @property {number} [unlisted] Tokens in the total that belong to rows which are not shown.
 * @property {string} instead What to run for a share that the report does not give.
 */

/** @typedef {{composition: Composition, workings: Record<string, string>}} Composed Workings are by metric id. */

const MAX_ROWS_SHOWN = 200;

/** @param {string} label */
const labelKey = (label) => label.toLowerCase().replace(/\s/g, "");

/** @param {Record<string, string[]>} buckets */
const metricsByLabel = (buckets) =>
  new Map(
    Object.entries(buckets).flatMap(([metric, labels]) => labels.map((label) => [labelKey(label), metric])),
  );

/** @param {Mapping} mapping */
const metricsOf = ({ buckets, undecided, rest }) => [
  ...Object.keys({ ...buckets, ...undecided }),
  ...(rest ? [rest] : []),
];

/**
 * @param {ContextReport} report
 * @param {Count} all The total, with the rows that the mapping leaves out.
 * @param {Mapping} mapping
 * @param {Catalog} catalog
 * @returns {Composed}
 */
function compose(report, all, mapping, catalog) {
  const decided = metricsByLabel(mapping.buckets);
  const undecided = metricsByLabel(mapping.undecided ?? {});
  const metrics = catalog.metrics.filter(({ id }) => metricsOf(mapping).includes(id));
  const leftOut = new Set(mapping.outside?.map(labelKey));
  const outside = report.rows.filter(({ label }) => leftOut.has(labelKey(label)));
  const less = sumCounts(outside.map(({ count }) => count));
  // Rows that were added up take their rounding out with them; a printed total keeps its own.
  const total = {
    value: all.value - less.value,
    slack: all.slack + (report.total ? less.slack : -less.slack),
  };
  const inside = report.rows.filter((row) => !outside.includes(row));
  const placed = inside.map((row) => {
    const key = labelKey(row.label);
    const id = decided.get(key) ?? undecided.get(key) ?? mapping.rest;
    const metric = metrics.find((known) => known.id === id)?.id;
    return { ...row, metric, isUndecided: metric !== undefined && !decided.has(key) && undecided.has(key) };
  });

  const { citation, reason } = mapping;
  // If nothing that must be left out has a row of its own, an unmapped row may hold it.
  const isMixedIn = leftOut.size > 0 && outside.length === 0 && placed.some(({ metric }) => !metric);
  if (isMixedIn || total.value <= 0)
    return { composition: { citation, reason, rows: [], shares: {} }, workings: {} };

  /** @type {Record<string, Figure>} */
  const shares = {};
  /** @type {Record<string, string>} */
  const workings = {};
  for (const { id, title } of metrics) {
    const rows = placed.filter(({ metric }) => metric === id);
    const certain = rows.filter(({ isUndecided }) => !isUndecided);
    if (certain.length === 0) continue;
    const part = sumCounts(certain.map(({ count }) => count));
    /** @type {Figure} */
    const figure = {
      ...shareOf(part, total, !report.total),
      basis: { count: report.snapshots, of: "context snapshot" },
      ofTokens: total.value,
      ...(mapping.unlike && Object.hasOwn(mapping.unlike, id) && { unlike: mapping.unlike[id] }),
    };
    if (report.unlisted) {
      const [low, high] = figure.range ?? [figure.value, figure.value];
      figure.range = [low, Math.min(high + report.unlisted / total.value, 1)];
    }
    let working = `${title}: ${showCount(part)} ÷ ${showCount(total)} = ${formatValue(figure.value, "share")}`;
    if (less.value) working += `, leaving out ${outside.map(({ label }) => label).join(" and ")}`;
    if (rows.length > certain.length) {
      figure.withUndecided = shareOf(sumCounts(rows.map(({ count }) => count)), total, false).value;
      working += `, or ${formatValue(figure.withUndecided, "share")} with the undecided rows`;
    }
    shares[id] = figure;
    workings[id] = working;
  }

  const rows = placed
    .sort((one, other) => other.count.value - one.count.value)
    .slice(0, MAX_ROWS_SHOWN)
    .map(({ label, count, metric, isUndecided }) => ({
      label,
      tokens: count.value,
      share: shareOf(count, total, false).value,
      ...(metric && { metric }),
      ...(isUndecided && { undecided: true }),
    }));
  const apart = outside.map(({ label, count }) => ({ label, tokens: count.value }));
  return { composition: { citation, reason, rows: [...rows, ...apart], shares }, workings };
}

/**
 * @param {ContextReport} report Its total must be more than zero.
 * @param {Catalog} catalog
 * @returns {Pick<Reading, "findings" | "unmeasured" | "compositions" | "problems"> & {workings: string[]}}
 */
export function readComposition(report, catalog) {
  const total = report.total ?? sumCounts(report.rows.map(({ count }) => count));
  const mappings = catalog.mappings.filter(({ tool }) => tool === report.tool);
  if (mappings.length === 0) {
    return { findings: [], workings: [], problems: [notice("noMapping")] };
  }
  const composed = mappings.map((mapping) => compose(report, total, mapping, catalog));
  const compositions = composed.map(({ composition }) => composition);
  const leads = catalog.metrics.flatMap(({ id }) => {
    const lead = leadingFor(id, composed, catalog);
    return lead ? [{ id, ...lead }] : [];
  });
  const figures = Object.fromEntries(leads.map(({ id, composition }) => [id, composition.shares[id]]));

  const mapped = new Set(mappings.flatMap(metricsOf));
  const byRow = catalog.rows
    .filter(({ metric }) => mapped.has(metric))
    .map((row) => {
      const { id, metric, citation } = row;
      const shares = compositions.find((composition) => composition.citation === citation)?.shares;
      return {
        metric,
        where: { row: id },
        figure: (coversSize(row, report.size) && shares?.[metric]) || null,
      };
    });
  const unmeasured = absentShares(catalog, figures).map((id) => [
    id,
    `No row of this report holds this alone. ${report.instead}`.trim(),
  ]);
  return {
    findings: [...ofAgent(figures, report.agent), ...byRow],
    compositions,
    unmeasured: Object.fromEntries(unmeasured),
    workings: leads.map(({ id, composition, workings }) =>
      mappings.length > 1 ? `${workings[id]} (mapped for ${composition.citation}).` : `${workings[id]}.`,
    ),
  };
}

/**
 * Of the mappings that give this share, the one whose publication has the metric's leading row.
 * @param {string} metric
 * @param {Composed[]} composed
 * @param {Catalog} catalog
 * @returns {Composed | undefined}
 */
function leadingFor(metric, composed, catalog) {
  const giving = composed.filter(({ composition }) => Object.hasOwn(composition.shares, metric));
  const ranked = catalog.rows
    .filter((row) => row.metric === metric)
    .sort((one, other) => one.rank - other.rank)
    .flatMap(({ citation }) => giving.filter(({ composition }) => composition.citation === citation));
  return ranked[0] ?? giving[0];
}

/**
 * The metrics that some context report gives, but not these figures.
 * @param {Catalog} catalog
 * @param {Record<string, Figure>} figures
 */
function absentShares(catalog, figures) {
  const mapped = new Set(catalog.mappings.filter(({ tool }) => tool !== "agent-logs").flatMap(metricsOf));
  return catalog.metrics.map(({ id }) => id).filter((id) => mapped.has(id) && !Object.hasOwn(figures, id));
}

/**
 * A context report that gives no shares at all.
 * @param {{format: string, label: string}} kind
 * @param {Coded} problem
 * @param {Catalog} catalog
 * @returns {Reading}
 */
export const withoutComposition = ({ format, label }, problem, catalog) => ({
  format,
  label,
  findings: [],
  unmeasured: Object.fromEntries(absentShares(catalog, {}).map((id) => [id, worded(problem)])),
  problems: [problem],
});
