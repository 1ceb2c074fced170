// All that follows from some readings. The page and every export render this one object, so they cannot disagree.

import { about, hasCode, sentences } from "../core/notice.js";
/** @import { Notice } from "../core/notice.js" */
/** @import { Reading } from "../core/reading.js" */
/** @import { Catalog } from "../core/types.js" */
/** @import { Pair } from "./matching.js" */
/** @import { Choices } from "./profile.js" */
import { hasFigures } from "../core/reading.js";
import { whatChanged } from "./changed.js";
import { attachEarlier, cautionsAt, earlierCautions, ownEarlier } from "./earlier.js";
import { compare } from "./matching.js";
import { inSuccession } from "./precedence.js";
import { profileOf } from "./profile.js";
import { divisionsOf } from "./prompts.js";
import { uncachedTokens } from "./uncached.js";
import { filtersInWords, isCost } from "./wording.js";

/** @typedef {ReturnType<typeof comparisonOf>} Comparison */

/**
 * @param {Catalog} catalog
 * @param {Reading[]} given In order of precedence.
 * @param {Choices & {only?: string, now?: Date}} [choices] `only` is a metric's id.
 */
export function comparisonOf(catalog, given, choices = {}) {
  const now = choices.now ?? new Date();
  const saved = choices.previous ? inSuccession(given) : undefined;
  const current = given.filter((reading) => reading !== saved?.earlier);
  const pairs = compare(catalog, current, choices.only, choices.agent);
  const profile = profileOf(catalog, pairs, current, { ...choices, now });
  const { lines } = profile;
  const divisions = choices.only ? [] : divisionsOf(catalog, pairs, current, now);
  /** @type {Pair[]} */
  const inBars = divisions.flatMap(({ measured }) => measured);
  const used = new Set([...pairs, ...lines].map(({ from }) => from));
  const readings = given.filter((reading) => used.has(reading));
  const alongside =
    saved && used.has(saved.later) ? new Map([[saved.later, saved.earlier]]) : ownEarlier(readings);
  attachEarlier(pairs, lines, alongside);
  const totalled = readings.find(({ totals }) => totals && Object.keys(totals).length);
  const before = totalled && alongside.get(totalled);
  const days = [...alongside.values()]
    .filter(hasFigures)
    .flatMap(({ period }) => [period.from, period.to])
    .sort();
  const own = cautionsOf(readings, catalog, now);
  const ofEarlier = [...alongside].flatMap(([later, earlier]) =>
    earlierCautions(later, earlier, catalog, now),
  );
  const isPartial = (/** @type {Notice} */ caution) => hasCode(caution, "partialPeriod");
  return {
    ...choices,
    now,
    catalog,
    given,
    pairs,
    ...profile,
    divisions,
    inBars,
    /** The metrics with a figure on a line or in a bar. */
    measured: new Set([...lines, ...inBars].map(({ metric }) => metric)),
    /** Those that give at least one figure here. */
    readings,
    whose: whoseAre(readings),
    agents: inAll(readings, ({ agents }) => agents ?? (choices.agent ? [choices.agent] : undefined)),
    /** Whether naming an agent would say anything new. */
    canNameAgent: readings.some(({ agents }) => !agents),
    period: inAll(readings, ({ period }) => period),
    filters: inAll(readings, ({ filters }) => filters),
    totals: totalled?.totals ?? {},
    /** The totals that are only a lower bound in either period. */
    lowerBounds: [totalled, before].flatMap((reading) => reading?.lowerBounds ?? []),
    uncached: choices.only ? undefined : uncachedTokens(readings, alongside, lines),
    changed: totalled && before && whatChanged(totalled, before),
    /** The earlier figures of each reading that has them. */
    alongside,
    /** Absent too if the earlier period has no figures, which a caution then says. */
    earlier: days.length
      ? {
          period: { from: days[0], to: days[days.length - 1] },
          totals: before?.totals ?? {},
        }
      : undefined,
    /** The price list behind a cost that is shown, as a line or as a total. */
    prices: readings.find(
      (reading) =>
        reading.prices &&
        (reading.totals?.costUsd !== undefined ||
          pairs.some(({ metric, from }) => from === reading && isCost(metric))),
    )?.prices,
    cautions: sentences([...own, ...ofEarlier]),
    /** Without those of the earlier period. */
    ownCautions: sentences(own),
    /** That either period is partial. */
    partialCautions: sentences([...own, ...ofEarlier].filter(isPartial)),
    /** The earlier period's others. */
    earlierCautions: sentences(ofEarlier.filter((caution) => !isPartial(caution))),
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
 * Among several readings, each caution starts with its reading's label. A filter becomes a caution too, since it
 * may not hold for the other readings.
 * @param {Reading[]} readings
 * @param {Catalog} catalog
 * @param {Date} now
 */
function cautionsOf(readings, catalog, now) {
  return readings.flatMap((reading) => {
    const { label, filters } = reading;
    const cautions = cautionsAt(reading, now);
    return readings.length > 1
      ? [filtersInWords(filters, catalog), ...cautions]
          .filter(Boolean)
          .map((caution) => about(label, caution))
      : cautions;
  });
}
