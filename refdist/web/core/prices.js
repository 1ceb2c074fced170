// Prices one call from the list that render/prices.py writes.

/** @import { Cost, Pricer, Usage } from "./records.js" */
/** @import { Price, Provider } from "./model-names.js" */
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
 * The rates for each size of prompt that has its own, smallest first.
 * @param {Price} price
 */
function tiersOf(price) {
  const given = [price.input, price.read, price.write, price.writeLong, price.output];
  const starts = given.flatMap((rate) => (Array.isArray(rate) ? rate.map(([above]) => above) : []));
  return [...new Set([0, ...starts])]
    .sort((a, b) => a - b)
    .map((above) => {
      const [input = Number.NaN, read = input, write = input, writeLong = write, output = Number.NaN] =
        given.map((rate) =>
          typeof rate === "number" ? rate : rate?.findLast(([start]) => start <= above)?.[1],
        );
      return { above, input, read, write, writeLong, output };
    });
}

/**
 * Works out its parts when asked: kept, they would take more memory than the rest of a call.
 * @implements {Cost}
 */
class ListCost {
  /**
   * @param {Usage} usage
   * @param {ReturnType<typeof tiersOf>[number]} rates
   */
  constructor(usage, rates) {
    this.usage = usage;
    this.rates = rates;
  }
  /** Counts that contradict each other must not make a part negative. */
  get uncachedTokens() {
    return Math.max(0, this.usage.prompt - this.usage.cached);
  }
  get writtenTokens() {
    return Math.min(this.usage.written ?? 0, this.uncachedTokens);
  }
  get reads() {
    return (this.usage.cached * this.rates.read) / MILLION;
  }
  get output() {
    return (this.usage.output * this.rates.output) / MILLION;
  }
  get short() {
    const { uncachedTokens, writtenTokens, rates } = this;
    const sent = (uncachedTokens - writtenTokens) * rates.input + writtenTokens * rates.write;
    return sent / MILLION + this.reads + this.output;
  }
  get total() {
    const long = Math.min(this.usage.writtenLong ?? 0, this.writtenTokens);
    return this.short + (long * (this.rates.writeLong - this.rates.write)) / MILLION;
  }
  get uncached() {
    return this.total - this.reads - this.output;
  }
  get writePremium() {
    return (this.rates.write - this.rates.read) / MILLION;
  }
  get inputPremium() {
    return (this.rates.input - this.rates.read) / MILLION;
  }
}

/**
 * @param {PriceList} [list] Without one, no model is known.
 * @returns {Pricer}
 */
export function pricerOf(list) {
  /** @type {Map<string, {id: string, prices: (Price & {start: number, tiers: ReturnType<typeof tiersOf>})[]} | undefined>} By logged name. */
  const met = new Map();

  /** @param {string} logged */
  function find(logged) {
    if (met.has(logged)) return met.get(logged);
    const model = findModel(list?.providers ?? [], logged);
    const dated = (/** @type {Price} */ price) => ({
      ...price,
      tiers: tiersOf(price),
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
      const rates = price?.tiers.findLast(({ above }) => above === 0 || (!isSum && usage.prompt > above));
      const cost = rates && new ListCost(usage, rates);
      return Number.isFinite(cost?.total) ? cost : undefined;
    },
  };
}
