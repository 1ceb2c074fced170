// What every export says before and after its figures: whose they are, of what, and how to read them.

/** @import { Comparison } from "./comparison.js" */
/** @import { Entry } from "./outline.js" */
import { spellPeriod } from "../core/age.js";
import { changeInWords, changeOf, headingOf, totalsChange, totalsInWords } from "./cells.js";
import { chosenDates } from "./earlier.js";
import { except } from "./marks.js";
import { filtersInWords, POOLED, pricesInWords } from "./wording.js";

const TITLES = {
  yours: "My coding-agent use beside published figures",
  shared: "Someone else's coding-agent use beside published figures",
  example: "Made-up example figures beside published ones",
};
const VOICES = {
  your: {},
  my: { you: "I", You: "I", your: "my", Your: "My", yours: "mine", Yours: "Mine" },
  their: { you: "they", You: "They", your: "their", Your: "Their", yours: "theirs", Yours: "Theirs" },
};
const MAX_INPUTS_NAMED = 3;
const DEFAULT_COUNTING =
  "default counting: refdist's own, the same beside any study. Changes are taken from it.";

export const CLOSING = "Compared with refdist. A difference describes; it does not judge or refute.";

/** @typedef {keyof typeof VOICES} Voice */

/**
 * The page says "your". What is passed on speaks as whoever passes it on.
 * @param {Comparison} comparison
 * @param {Voice} [voice]
 * @returns {(text: string) => string}
 */
export function inVoice({ whose }, voice = whose === "yours" ? "my" : "their") {
  const words = new Map(Object.entries(VOICES[voice]));
  return (text) => text.replace(/(?<!\S)you(?:rs?)?(?=[ ,;]|\.(?!\S))/gi, (word) => words.get(word) ?? word);
}

/**
 * @param {Comparison} comparison
 * @param {Voice} [voice]
 * @param {boolean} [isOnlyShown] Then it may name an unlisted model.
 */
export function headOf(comparison, voice, isOnlyShown) {
  const { whose, readings, filters, cautions, catalog, study, commonMarks } = comparison;
  const say = inVoice(comparison, voice);
  const inputs = readings.map((reading) =>
    [headingOf(reading, catalog), totalsInWords(reading, isOnlyShown ? reading.unlistedModel : undefined)]
      .filter(Boolean)
      .join(": "),
  );
  const unnamed = inputs.splice(MAX_INPUTS_NAMED).length;
  const filtered = filtersInWords(filters, catalog);
  const read = [...inputs, ...(unnamed ? [`and ${unnamed} more`] : [])].join("; ");
  const ofStudy = study ? [`Beside ${study.name}. ${study.why}`, study.sentence, study.counting] : [];
  return {
    title: TITLES[whose],
    about: [read && `${read}.`, filtered, earlierInWords(comparison), say(pricesInWords(comparison))]
      .filter(Boolean)
      .join(" "),
    /** Which and why, then whom it measured and how it counts. */
    study: ofStudy.filter(Boolean),
    common: commonMarks.map(({ text, meaning, extent }) => `On ${extent}, ${text}: ${say(meaning)}`),
    cautions: cautions.filter((caution) => caution !== filtered).map((caution) => `Caution: ${say(caution)}`),
  };
}

/** @param {Comparison} comparison */
function earlierInWords(comparison) {
  if (!comparison.earlier) return "";
  const totals = (comparison.changed ? [] : totalsChange(comparison)).map(
    (total) => ` ${total.label}: ${total.now} (${changeInWords(total)}).`,
  );
  const [{ period, filters }] = comparison.alongside.values();
  return `The earlier period is ${spellPeriod(chosenDates(period, filters))}.${totals.join("")}`;
}

/**
 * Each mark and term that these entries or the bars show, explained once.
 * @param {(Pick<Entry, "pair" | "marks"> & {since?: string})[]} entries
 * @param {Comparison} comparison
 * @param {Voice} [voice]
 */
export function keyOf(entries, comparison, voice) {
  const { divisions, commonMarks } = comparison;
  const all = [...entries, ...divisions.flatMap(({ parts }) => parts)];
  const marks = [
    ...all.flatMap(({ marks }) => marks),
    ...divisions.flatMap(({ marks }) => [...marks.own, ...marks.theirs]),
  ];
  const isPooled = all.some(({ pair }) => pair.local && pair.row?.statistic === "pooled");
  const key = [
    ...[...Map.groupBy(except(marks, commonMarks), ({ meaning }) => meaning)].map(
      ([meaning, alike]) =>
        `${[...new Set(alike.map(({ text, term }) => term ?? text))].join("; ")}: ${meaning}`,
    ),
    ...(isPooled ? [`pooled: Worked out as ${POOLED}.`] : []),
    ...(entries.some(({ pair, since }) => since && changeOf(pair).ownNow) ? [DEFAULT_COUNTING] : []),
  ];
  return [...new Set(key)].map(inVoice(comparison, voice));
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
