// From a name as someone wrote it to a metric.

/** @import { Metric } from "../../core/types.js" */

const LEAST_LIKENESS = 0.3;
const CLOSE_LIKENESS = 0.75;
const MOST_LETTERS_OFF = 2;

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
 * Ids outrank titles, and titles outrank short titles. A name may fit several metrics.
 * @param {Metric[]} metrics
 * @returns {(name: string) => Metric[]}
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
    const [byId, byTitle, byShortTitle] = indexes.map((index) => index.get(key));
    const exact = byId?.filter(({ id }) => id === name.trim());
    if (exact?.length) return exact;
    return byTitle && byTitle.length > 1 ? byTitle : (byId ?? byTitle ?? byShortTitle ?? []);
  };
}

/** @param {string} name */
function letterPairs(name) {
  const key = nameKey(name);
  return new Set(Array.from({ length: key.length - 1 }, (_, index) => key.slice(index, index + 2)));
}

/**
 * @typedef {object} Nearness
 * @property {string} [nearest] The metric whose id, title or alias shares most letter pairs with the name.
 * @property {boolean} [isClose] Whether it shares nearly all.
 * @property {boolean} [isMisspelt] Whether the name is an id or a title but for a few letters.
 */

/**
 * @param {Metric[]} metrics
 * @returns {(name: string) => Nearness}
 */
export function nearestFinder(metrics) {
  const names = metrics.flatMap(({ id, title, aliases }) =>
    [id, title, ...aliases].map((name, index) => ({ id, known: [...letterPairs(name)], isAlias: index > 1 })),
  );
  /** @type {Map<string, number[]>} */
  const namesByPair = new Map();
  for (const [index, { known }] of names.entries()) {
    for (const pair of known) {
      if (!namesByPair.has(pair)) namesByPair.set(pair, []);
      namesByPair.get(pair)?.push(index);
    }
  }
  return (name) => {
    const pairs = letterPairs(name.slice(0, 80));
    const shared = names.map(() => 0);
    for (const pair of pairs) for (const index of namesByPair.get(pair) ?? []) shared[index]++;
    let nearest;
    let best = LEAST_LIKENESS;
    let isMisspelt = false;
    for (let index = 0; index < names.length; index++) {
      const { id, known, isAlias } = names[index];
      const likeness = (2 * shared[index]) / (known.length + pairs.size);
      if (likeness > best) [nearest, best] = [id, likeness];
      isMisspelt ||=
        !isAlias && likeness >= CLOSE_LIKENESS && Math.abs(known.length - pairs.size) <= MOST_LETTERS_OFF;
    }
    return { nearest, isClose: best >= CLOSE_LIKENESS, isMisspelt };
  };
}
