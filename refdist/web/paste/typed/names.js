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

/** @type {Partial<Record<Metric["unit"], RegExp>>} */
const KIND_WORDS = {
  share: /\b(?:share|rate|ratio|fraction|percent(?:age)?)\b/i,
  ratio: /\b(?:ratio|factor)\b/i,
  seconds: /\b(?:duration|length|latency)\b/i,
};

/** @param {string} name */
const perWhat = (name) => nameKey(name.split(/\bper\b/i)[1] ?? "");

/**
 * Aliases are also search terms. One names the metric only if it says what kind of number that is:
 * "cache hit rate" does, but "messages" may be a count, and "input tokens" a total.
 * @param {string} alias
 * @param {Metric} metric
 */
const namesQuantity = (alias, { unit, title }) =>
  KIND_WORDS[unit]?.test(alias) ?? perWhat(alias) === perWhat(title);

/**
 * Ids outrank titles, then come short titles and aliases. A name may fit several metrics.
 * @param {Metric[]} metrics
 * @returns {(name: string) => Metric[]}
 */
export function metricFinder(metrics) {
  /** @type {((metric: Metric) => string[])[]} */
  const namings = [
    ({ id }) => [id],
    ({ title }) => [title],
    (metric) => [shortTitle(metric)],
    ({ aliases }) => aliases,
  ];
  const indexes = namings.map((namesOf) => {
    /** @type {Map<string, Metric[]>} */
    const index = new Map();
    for (const metric of metrics) {
      for (const key of new Set(namesOf(metric).map(nameKey))) {
        if (key) index.set(key, [...(index.get(key) ?? []), metric]);
      }
    }
    return index;
  });
  return (name) => {
    const key = nameKey(name);
    const [byId, byTitle, byShortTitle, byAlias = []] = indexes.map((index) => index.get(key));
    const exact = byId?.filter(({ id }) => id === name.trim());
    if (exact?.length) return exact;
    if (byTitle && byTitle.length > 1) return byTitle;
    const isLoose = (/** @type {Metric} */ metric) =>
      !metric.aliases.some((alias) => nameKey(alias) === key && namesQuantity(alias, metric));
    return byId ?? byTitle ?? byShortTitle ?? (byAlias.length === 1 && isLoose(byAlias[0]) ? [] : byAlias);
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
    let isClose = false;
    // Tools label their own rows with single words, and some of those are aliases.
    const isOneWord = !/\S[ _-]\S/.test(name);
    for (let index = 0; index < names.length; index++) {
      const { id, known, isAlias } = names[index];
      const likeness = (2 * shared[index]) / (known.length + pairs.size);
      if (likeness > best) [nearest, best] = [id, likeness];
      isClose ||= likeness >= CLOSE_LIKENESS && !(isAlias && isOneWord);
      isMisspelt ||=
        !isAlias && likeness >= CLOSE_LIKENESS && Math.abs(known.length - pairs.size) <= MOST_LETTERS_OFF;
    }
    return { nearest, isClose, isMisspelt };
  };
}
