// Prices one call from the list that render/prices.py writes.

/** @import { Cost, Pricer, Usage } from "./records.js" */
/** @import { Price, Provider, Rate } from "./model-names.js" */
import { findModel } from "./model-names.js";

/** @typedef {{version: string, date: string, providers: Provider[]}} PriceList */

const MILLION = 1e6;
const DAY_SECONDS = 86_400;

/**
 * Any other name is text from the logs.
 * @param {PriceList | undefined} list
 * @param {string} name
 */
export const isListed = (list, name) =>
  Boolean(list?.providers.some(({ models }) => models.some(({ id }) => id === name)));

/**
 * @param {Price & {start: number}} price
 * @param {number} time
 */
function isInForce({ start, daily }, time) {
  if (!daily) return start <= time;
  const [opens, closes] = daily;
  const sinceOpening = (/** @type {number} */ second) => (second - opens + DAY_SECONDS) % DAY_SECONDS;
  return sinceOpening(time / 1000) < sinceOpening(closes);
}

/**
 * @param {Usage} usage
 * @param {Price} price
 * @param {number} size Decides the tier.
 * @returns {Cost | undefined}
 */
function costAt({ prompt, cached, output, written = 0, writtenLong = 0 }, price, size) {
  const rate = (/** @type {Rate | undefined} */ tiers) =>
    typeof tiers === "number" ? tiers : tiers?.findLast(([above]) => above === 0 || size > above)?.[1];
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
    const model = findModel(list?.providers ?? [], logged);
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
      const price = find(usage.model)?.prices.findLast((each) => isInForce(each, when));
      // A sum does not say how long any one prompt was.
      return price && costAt(usage, price, isSum ? 0 : usage.prompt);
    },
  };
}
