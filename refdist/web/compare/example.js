/** @import { Catalog, Figure } from "../core/types.js" */
/** @import { Reading } from "../core/reading.js" */
import { fromProjections } from "../core/reading.js";

export const EXAMPLE = { format: "example", label: "Example: made-up figures" };

const ON_THE_COMPARE_PAGE = ["cachedShare", "systemPromptShare", "callsPerSession"];

/**
 * Figures a little off the first published one, so that any metric has an example.
 * @param {Catalog} catalog
 * @param {string} [only] A metric id.
 * @returns {Reading}
 */
export function exampleReading(catalog, only) {
  /** @type {Record<string, Figure>} */
  const figures = {};
  /** @type {Record<string, Figure>} */
  const byRow = {};
  for (const metric of catalog.metrics.filter(({ id }) =>
    only ? id === only : ON_THE_COMPARE_PAGE.includes(id),
  )) {
    const rows = catalog.rows.filter((row) => row.metric === metric.id);
    const near = rows.find((row) => row.value > 0)?.value ?? 0.5;
    figures[metric.id] = { value: Number((near * 0.85).toPrecision(2)) };
    for (const row of rows) if (row.scope.idleSeconds) byRow[row.id] = figures[metric.id];
  }
  return { ...EXAMPLE, findings: fromProjections({ figures, byRow }) };
}
