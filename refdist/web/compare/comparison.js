// All that follows from some readings. The page and every export render this one object, so they cannot disagree.

/** @import { Reading } from "../core/reading.js" */
/** @import { Catalog } from "../core/types.js" */
/** @import { Choices } from "./profile.js" */
import { compare } from "./matching.js";
import { profileOf } from "./profile.js";
import { filtersInWords, isCost } from "./wording.js";

/** @typedef {ReturnType<typeof comparisonOf>} Comparison */

/**
 * @param {Catalog} catalog
 * @param {Reading[]} given In order of precedence.
 * @param {Choices & {only?: string, now?: Date}} [choices] `only` is a metric's id.
 */
export function comparisonOf(catalog, given, choices = {}) {
  const pairs = compare(catalog, given, choices.only);
  const lines = profileOf(pairs, given, choices);
  const used = new Set([...pairs, ...lines].map(({ from }) => from));
  const readings = given.filter((reading) => used.has(reading));
  return {
    ...choices,
    now: choices.now ?? new Date(),
    catalog,
    given,
    pairs,
    lines,
    /** Those that give at least one figure here. */
    readings,
    whose: whoseAre(readings),
    agents: inAll(readings, ({ agents }) => agents),
    period: inAll(readings, ({ period }) => period),
    filters: inAll(readings, ({ filters }) => filters),
    totals: readings.find(({ totals }) => totals && Object.keys(totals).length)?.totals ?? {},
    /** The price list behind a cost that is shown, as a line or as a total. */
    prices: readings.find(
      (reading) =>
        reading.prices &&
        (reading.totals?.costUsd !== undefined ||
          pairs.some(({ metric, from }) => from === reading && isCost(metric))),
    )?.prices,
    cautions: cautionsOf(readings, catalog),
  };
}

/**
 * @param {Reading[]} readings
 * @returns {"yours" | "shared" | "example"}
 */
function whoseAre(readings) {
  if (readings.some(({ format }) => format === "example")) return "example";
  return readings.some(({ shared }) => shared) ? "shared" : "yours";
}

/**
 * A period or a filter describes the comparison only if it holds for every figure in it.
 * @template T
 * @param {Reading[]} readings
 * @param {(reading: Reading) => T} pick
 */
function inAll(readings, pick) {
  const values = readings.map(pick);
  return new Set(values.map((value) => JSON.stringify(value))).size === 1 ? values[0] : undefined;
}

/**
 * Among several readings, each caution names its own, and a filter is one: it may not hold for the others.
 * @param {Reading[]} readings
 * @param {Catalog} catalog
 */
function cautionsOf(readings, catalog) {
  const said = readings.flatMap(({ label, filters, cautions = [] }) =>
    readings.length > 1
      ? [filtersInWords(filters, catalog), ...cautions].filter(Boolean).map((text) => `${label}: ${text}`)
      : cautions,
  );
  return [...new Set(said)];
}
