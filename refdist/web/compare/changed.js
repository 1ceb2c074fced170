// What changed between two periods: factors that multiply to the change in cost, from the reader's own totals.

/** @import { Earlier, Reading, Totals } from "../core/reading.js" */
/** @import { Unit } from "../core/types.js" */
import { costBasis, differenceOf, shortValue } from "./cells.js";

/**
 * Each total is divided by the one before it that both periods have, so the terms multiply to the last.
 * @type {{total: keyof Totals, name: string, each: string, unit: Unit, scale?: number}[]}
 */
const CHAIN = [
  { total: "activeDays", name: "Active days", each: "a day", unit: "count" },
  { total: "turns", name: "Turns", each: "a turn", unit: "count" },
  { total: "calls", name: "Calls", each: "a call", unit: "count" },
  {
    total: "promptTokens",
    name: "Prompt tokens",
    each: "a million prompt tokens",
    unit: "tokens",
    scale: 1e6,
  },
  { total: "costUsd", name: "Cost", each: "", unit: "usd" },
];

/**
 * @param {string} label
 * @param {Unit} unit
 * @param {number[]} values The earlier one and the later one.
 */
const term = (label, unit, [earlier, now]) => ({
  label,
  earlier: shortValue(earlier, unit),
  now: shortValue(now, unit),
  change: differenceOf(now, earlier, unit),
});

/**
 * @param {Reading} later
 * @param {Earlier} before
 */
export function whatChanged(later, before) {
  const periods = [before, later];
  const isKnown = (/** @type {keyof Totals} */ total) =>
    periods.every(({ totals, lowerBounds }) => totals?.[total] && !lowerBounds?.includes(total));
  const links = CHAIN.filter(({ total }) => isKnown(total)).map((link) => ({
    ...link,
    ...(link.unit === "usd" && { name: `${link.name} ${costBasis(before.totals, later.totals)}` }),
    values: periods.map(({ totals }) => totals?.[link.total] ?? 0),
  }));
  const last = links.at(-1);
  if (!last) return undefined;
  const terms = links.map(({ name, unit, values }, at) => {
    if (at === 0) return term(name, unit, values);
    const { each, scale = 1, values: divisors } = links[at - 1];
    const ratios = values.map((value, period) => (value / divisors[period]) * scale);
    return term(`${unit === "usd" ? "Cost of" : name} ${each}`, unit, ratios);
  });
  return {
    terms: terms.length > 1 ? terms : [],
    result: term(last.name, last.unit, last.values),
    models: dollarsByModel(later.costByModel, before.costByModel),
  };
}

/**
 * Every model of either period, the dearest first.
 * @param {Reading["costByModel"]} later
 * @param {Reading["costByModel"]} before
 */
function dollarsByModel(later, before) {
  if (!later || !before) return [];
  const show = (/** @type {number} */ usd) => (usd ? shortValue(usd, "usd") : "none");
  return Object.keys({ ...later, ...before })
    .map((model) => ({ model, earlier: before[model] ?? 0, now: later[model] ?? 0 }))
    .sort((one, other) => other.now + other.earlier - one.now - one.earlier)
    .map(({ model, earlier, now }) => ({ model, earlier: show(earlier), now: show(now) }));
}
