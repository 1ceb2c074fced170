// From a name as someone wrote it to a metric.

/** @import { Metric } from "../../core/types.js" */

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
  share: /\b(?:share|rate|ratio|fraction|percent(?:age)?|traffic)\b/i,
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

/**
 * Two names are at most one slip apart (a letter added, dropped, changed or swapped) if these overlap.
 * @param {string} name
 */
function withALetterDropped(name) {
  const key = nameKey(name);
  return Array.from({ length: key.length + 1 }, (_, index) => key.slice(0, index) + key.slice(index + 1));
}

/**
 * Tells a mistyped figure from a line of a tool's output, so that it gets a message. It never chooses a metric.
 * @param {Metric[]} metrics
 * @returns {(name: string) => {isMisspelt: boolean, isRelated: boolean}} Misspelt is one slip from an id or
 *   a title. Related is one slip from an alias, or an id or a title with more words around it.
 */
export function nearMissFinder(metrics) {
  const keys = metrics.flatMap((metric) => [metric.id, metric.title, shortTitle(metric)]).map(nameKey);
  // Tools label their own rows with single words, and some of those are aliases.
  const aliases = metrics.flatMap((metric) => metric.aliases).filter((alias) => alias.includes(" "));
  const [nameSlips, aliasSlips] = [keys, aliases].map((names) => new Set(names.flatMap(withALetterDropped)));
  return (name) => {
    const [key, slips] = [nameKey(name), withALetterDropped(name)];
    return {
      isMisspelt: slips.some((slip) => nameSlips.has(slip)),
      isRelated: slips.some((slip) => aliasSlips.has(slip)) || keys.some((known) => key.includes(known)),
    };
  };
}
