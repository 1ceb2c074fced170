// From a name as someone wrote it to a metric.

/** @import { Metric } from "../../types.js" */

const LEAST_LIKENESS = 0.3;

/**
 * Signs that change a meaning stay, so that "cachedShare >= 0.5" names no metric.
 * @param {string} name
 */
export const nameKey = (name) => name.toLowerCase().replace(/[^\p{L}\p{N}%$<>≤≥!±]/gu, "");

/**
 * The title without its first word, where that word only qualifies it. The id shows which words
 * matter: "Model" may go from "Model calls per turn", but "Tool" must stay in "Tool call time".
 * @param {Metric} metric
 */
function shortTitle({ id, title }) {
  const [first, ...rest] = title.split(" ");
  return rest.length >= 2 && !nameKey(id).includes(nameKey(first)) ? rest.join(" ") : title;
}

/**
 * Ids outrank titles, and titles outrank short titles. A name that fits two metrics fits none.
 * @param {Metric[]} metrics
 * @returns {(name: string) => Metric | undefined}
 */
export function metricFinder(metrics) {
  /** @type {((metric: Metric) => string)[]} */
  const namings = [({ id }) => id, ({ title }) => title, shortTitle];
  const indexes = namings.map((nameOf) => {
    /** @type {Map<string, Metric[]>} */
    const index = new Map();
    for (const metric of metrics) {
      const key = nameKey(nameOf(metric));
      if (key) index.set(key, [...(index.get(key) ?? []), metric]);
    }
    return index;
  });
  return (name) => {
    const key = nameKey(name);
    const found = indexes.find((index) => index.has(key))?.get(key);
    return found?.length === 1 ? found[0] : undefined;
  };
}

/** @param {string} name */
function letterPairs(name) {
  const key = nameKey(name);
  return new Set(Array.from({ length: key.length - 1 }, (_, index) => key.slice(index, index + 2)));
}

/**
 * The id of the metric whose id, title or alias shares most letter pairs with the name.
 * @param {string} name
 * @param {Metric[]} metrics
 */
export function nearestMetric(name, metrics) {
  const pairs = letterPairs(name);
  let nearest;
  let best = LEAST_LIKENESS;
  for (const { id, title, aliases } of metrics) {
    for (const known of [id, title, ...aliases].map(letterPairs)) {
      const shared = [...known].filter((pair) => pairs.has(pair)).length;
      const likeness = (2 * shared) / (known.size + pairs.size);
      if (likeness > best) [nearest, best] = [id, likeness];
    }
  }
  return nearest;
}
