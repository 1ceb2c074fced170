// What measuring needs to know of the catalog. It is small enough to go to a worker with every question.

/** @import { Catalog, Row } from "../core/types.js" */

/**
 * The parts of a prompt that a publication counts as a metric, and those that it leaves out of the whole.
 * There are no `parts` where it has no mapping for logs.
 * @typedef {{parts: string[], outside: string[]}} Counting
 * @typedef {Pick<Row, "id" | "metric" | "statistic" | "scope" | "rank"> & {counted?: Counting}} RowRequest
 */

/**
 * @param {Pick<Catalog, "rows" | "mappings">} catalog
 * @returns {RowRequest[]}
 */
export function requestsOf({ rows, mappings }) {
  const shares = new Set(mappings.flatMap(({ buckets, rest }) => [...Object.keys(buckets), rest]));
  return rows.map(({ id, metric, statistic, scope, rank, citation }) => {
    const mapping = mappings.find((each) => each.tool === "agent-logs" && each.citation === citation);
    const counted = { parts: mapping?.buckets[metric] ?? [], outside: mapping?.outside ?? [] };
    return { id, metric, statistic, scope, rank, ...(shares.has(metric) && { counted }) };
  });
}
