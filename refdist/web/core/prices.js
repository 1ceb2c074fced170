// Prices one call from the list that render/prices.py writes.

/** @import { Cost, Pricer, Usage } from "./records.js" */

/**
 * @typedef {{equals?: string, starts_with?: string, ends_with?: string, contains?: string, regex?: string,
 *   or_?: Clause[], and_?: Clause[]}} Clause It has one of these.
 * @typedef {[above: number, dollars: number][]} Tiers Per million tokens, by the size of the prompt.
 * @typedef {{from?: string, input?: Tiers, read?: Tiers, write?: Tiers, writeLong?: Tiers, output?: Tiers}} Price
 * @typedef {{id: string, match: Clause, prices: Price[]}} ListedModel
 * @typedef {{version: string, date: string, models: ListedModel[]}} PriceList
 */

const MILLION = 1e6;

/**
 * @param {Clause} clause
 * @param {string} name
 * @returns {boolean}
 */
function matches({ equals, starts_with, ends_with, contains, regex, or_, and_ }, name) {
  if (or_) return or_.some((clause) => matches(clause, name));
  if (and_) return and_.every((clause) => matches(clause, name));
  if (starts_with) return name.startsWith(starts_with);
  if (ends_with) return name.endsWith(ends_with);
  if (contains) return name.includes(contains);
  return regex ? new RegExp(regex).test(name) : name === equals;
}

/**
 * A model's name without the prefixes and suffixes that gateways and clouds add.
 * @param {string} name
 */
const bare = (name) =>
  name
    .toLowerCase()
    .replace(/^.*(?:\/|anthropic\.)/s, "")
    .replace(/\[1m\]$/, "")
    .replace(/-v\d+:\d+$/, "");

/**
 * @param {Usage} usage
 * @param {Price} price
 * @param {number} size Decides the tier.
 * @returns {Cost | undefined}
 */
function costAt({ prompt, cached, output, written = 0, writtenLong = 0 }, price, size) {
  const rate = (/** @type {Tiers | undefined} */ tiers) =>
    tiers?.findLast(([above]) => above === 0 || size > above)?.[1];
  const input = rate(price.input) ?? Number.NaN;
  const read = rate(price.read) ?? input;
  const write = rate(price.write) ?? input;
  const writeLong = rate(price.writeLong) ?? write;
  // Counts that contradict each other must not make a part negative.
  const uncached = Math.max(0, prompt - cached);
  const writes = Math.min(written, uncached);

  const reads = (cached * read) / MILLION;
  const answers = (output * (rate(price.output) ?? Number.NaN)) / MILLION;
  const short = ((uncached - writes) * input + writes * write) / MILLION + reads + answers;
  const total = short + (Math.min(writtenLong, writes) * (writeLong - write)) / MILLION;
  if (!Number.isFinite(total)) return undefined;
  return {
    total,
    short,
    reads,
    uncached: total - reads - answers,
    output: answers,
    writtenTokens: writes,
    writePremium: (write - read) / MILLION,
    inputPremium: (input - read) / MILLION,
  };
}

/**
 * @param {PriceList} [list] Without one, no model is known.
 * @returns {Pricer}
 */
export function pricerOf(list) {
  /** @type {Map<string, {id: string, prices: (Price & {start: number})[]} | undefined>} By logged name. */
  const met = new Map();

  /** @param {string} logged */
  function find(logged) {
    if (met.has(logged)) return met.get(logged);
    const name = bare(logged);
    const model = list?.models.find(({ match }) => matches(match, name));
    const dated = (/** @type {Price} */ price) => ({
      ...price,
      start: price.from ? Date.parse(price.from) : -Infinity,
    });
    met.set(logged, model && { id: model.id, prices: model.prices.map(dated) });
    return met.get(logged);
  }

  return {
    nameOf: (logged) => find(logged)?.id ?? logged,
    costOf(usage, time, isSum) {
      const when = Number.isNaN(time) ? Date.parse(list?.date ?? "") : time;
      const price = find(usage.model)?.prices.findLast(({ start }) => start <= when);
      // A sum does not say how long any one prompt was.
      return price && costAt(usage, price, isSum ? 0 : usage.prompt);
    },
  };
}
