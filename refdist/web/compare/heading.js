// What every export says before and after its figures: whose they are, of what, and how to read them.

/** @import { Comparison } from "./comparison.js" */
/** @import { Pair } from "./matching.js" */
import { spellPeriod } from "../core/age.js";
import { changeInWords, headingOf, totalsChange, totalsInWords } from "./cells.js";
import { chosenDates } from "./earlier.js";
import { marksOf } from "./profile.js";
import { filtersInWords, POOLED, pricesInWords } from "./wording.js";

const TITLES = {
  yours: "My coding-agent use beside published figures",
  shared: "Someone else's coding-agent use beside published figures",
  example: "Made-up example figures beside published ones",
};
const MAX_INPUTS_NAMED = 3;

export const CLOSING = "Compared with refdist. A difference describes; it does not judge or refute.";

/** @param {Comparison} comparison */
export function headOf(comparison) {
  const { whose, readings, filters, prices, cautions, catalog } = comparison;
  const inputs = readings.map((reading) =>
    [headingOf(reading, catalog), totalsInWords(reading.totals ?? {})].filter(Boolean).join(": "),
  );
  const unnamed = inputs.splice(MAX_INPUTS_NAMED).length;
  const filtered = filtersInWords(filters, catalog);
  const read = [...inputs, ...(unnamed ? [`and ${unnamed} more`] : [])].join("; ");
  return {
    title: TITLES[whose],
    about: [read && `${read}.`, filtered, earlierInWords(comparison), pricesInWords(prices)]
      .filter(Boolean)
      .join(" "),
    cautions: cautions.filter((caution) => caution !== filtered),
  };
}

/** @param {Comparison} comparison */
function earlierInWords(comparison) {
  if (!comparison.earlier) return "";
  const totals = totalsChange(comparison).map(
    (total) => ` ${total.label}: ${total.now} (${changeInWords(total)}).`,
  );
  const [{ period, filters }] = comparison.alongside.values();
  return `The earlier period is ${spellPeriod(chosenDates(period, filters))}.${totals.join("")}`;
}

/**
 * Each mark and term that these pairs show, explained once.
 * @param {Pair[]} pairs
 * @param {Comparison} comparison
 */
export function keyOf(pairs, { catalog, now }) {
  const entries = [
    ...pairs.flatMap((pair) => marksOf(pair, catalog, now)).map(({ text, meaning }) => `${text}: ${meaning}`),
    ...(pairs.some(({ row }) => row?.statistic === "pooled") ? [`pooled: Worked out as ${POOLED}.`] : []),
  ];
  return [...new Set(entries)];
}

/**
 * @param {Comparison} comparison
 * @param {string} extension
 */
export function fileName({ whose, only, period, catalog }, extension) {
  const parts = [
    whose === "example" ? "refdist-example" : "refdist-comparison",
    catalog.metrics.find(({ id }) => id === only)?.slug,
    period && [...new Set([period.from, period.to])].join("-to-"),
  ];
  return `${parts.filter(Boolean).join("-")}.${extension}`;
}
