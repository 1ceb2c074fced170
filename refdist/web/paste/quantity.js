// One value as a person writes it: "~32%", "28,8 %", "68k", "1h 30m", "$0.61".

import { hasTwoReadings, readNumeral, sumToNumber } from "../core/numeral.js";
import { otherCurrencyIn } from "./currencies.js";
import { isErrorCell } from "./error-cells.js";
import { isRateOf } from "./rates.js";
import { splitRemarks } from "./remarks.js";

/** @import { Statistic, Unit } from "../core/types.js" */
/** @import { Code } from "../core/notice.js" */
/** @import { Decimal } from "../core/numeral.js" */
/** @import { Measure } from "./rates.js" */
/** @typedef {{code: Code} & Record<string, any>} Problem */
/** @typedef {{value: number, statistic?: Statistic} | {blank: true} | {problem: Problem}} Quantity */

/**
 * What is known about the decimal mark. In a JSON number it is a point; a spreadsheet shows in its
 * other cells that it is a comma.
 * @typedef {"point" | "comma"} DecimalMark
 */

/** @typedef {[pattern: RegExp, factor: number, power?: number]} Suffix */

const MAX_LENGTH = 90;
const BLANK = /^(?:|#?n\/?a|n\.a\.?|none|null|unknown|unmeasured|not measured|[-–—?])$/;
const FULL_WIDTH = /[\uff01-\uff5e]/g;
const APPROXIMATELY = /^(?:[~≈∼+]|about|around|roughly|approx(?:imately|\.)?|circa|ca?\.|ca\b) ?/;
const TERM = /((?:\d+(?:[.,'’_ ]\d+)*|[.,]\d+)(?:e[+-]?\d{1,2}(?!\d))?) ?([^\d]*)/gy;

/** @type {[pattern: RegExp, power: number][]} */
const MAGNITUDES = [
  [/^(?:k|thousands?)\b ?/, 3],
  [/^(?:m|mn|millions?)\b ?/, 6],
  [/^(?:b|bn|billions?)\b ?/, 9],
];

/** @type {Record<Unit, Suffix[]>} */
const SUFFIXES = {
  share: [
    [/^(?:%|pct|per ?cent(?:age)?)$/, 1, -2],
    [/^(?:|share|fraction|ratio)$/, 1],
  ],
  ratio: [[/^(?:|x|×|times|ratio)$/, 1]],
  tokens: [[/^(?:|tok|tokens?|count)$/, 1]],
  count: [[/^(?:|count|(?:model |tool )?calls?|turns?|prompts?|requests?|sessions?)$/, 1]],
  seconds: [
    [/^(?:d|days?)$/, 86400],
    [/^(?:h|hrs?|hours?)$/, 3600],
    [/^(?:m|mins?|minutes?)$/, 60],
    [/^(?:|s|secs?|seconds?)$/, 1],
    [/^(?:ms|msecs?|millis|milliseconds?)$/, 1, -3],
  ],
  usd: [
    [/^(?:|\$|us\$|usd|dollars?)$/, 1],
    [/^(?:¢|cents?)$/, 1, -2],
  ],
};

/** @type {[pattern: RegExp, code: Code][]} */
const NOT_ONE_VALUE = [
  [/^\$?[-−–] ?\$?[.,]?\d/, "valueNegative"],
  [/^[<>≤≥]=? ?\$?\.?\d/, "valueIsBound"],
  [/\d[^\de]{0,4}(?:[-–—±]|\bto\b|\.\.) ?\$?\d/, "valueIsRange"],
  [/\d,?(?:…|\.\.\.)/, "valueCutOff"],
];

/**
 * @param {string} suffix
 * @param {Unit} unit
 */
function readSuffix(suffix, unit) {
  // "m" is minutes in a length of time, and millions elsewhere.
  const takesMagnitude = unit !== "seconds" && unit !== "share";
  const magnitude = takesMagnitude ? MAGNITUDES.find(([pattern]) => pattern.test(suffix)) : undefined;
  const name = magnitude ? suffix.replace(magnitude[0], "") : suffix;
  const rank = SUFFIXES[unit].findIndex(([pattern]) => pattern.test(name));
  if (rank < 0) return undefined;
  const [, factor, power = 0] = SUFFIXES[unit][rank];
  return { name, rank, factor, power: power + (magnitude?.[1] ?? 0) };
}

/**
 * How to take "1,234" or "1.234". English usage holds unless the other reading is as likely.
 * @param {string} numeral
 * @param {Unit} unit
 * @param {{name: string, power: number}} suffix
 * @param {DecimalMark | undefined} mark
 * @returns {"thousands" | "decimal" | "ambiguous"}
 */
function settle(numeral, unit, { name, power }, mark) {
  const hasComma = numeral.includes(",");
  if (mark === "point") return "decimal";
  if (unit === "share") return hasComma && power === 0 ? "ambiguous" : "decimal";
  if (power > 0) return hasComma ? "ambiguous" : "decimal";
  if (unit === "tokens") return hasComma ? "thousands" : "ambiguous";
  if (mark === "comma") return "ambiguous";
  if (!hasComma) return "decimal";
  // A typed ratio is usually small, but the site itself writes "1,234×".
  return unit === "ratio" && name !== "×" ? "ambiguous" : "thousands";
}

/**
 * Moves a leading dollar sign behind the number and spells out h:mm:ss and 1h30, so that units always follow.
 * @param {string} text
 */
const withUnitsLast = (text) =>
  text
    .replace(/^(?:us ?\$|\$|usd) ?(.+?)(?: ?usd)?$/, "$1 $")
    .replace(/^(\d+):([0-5]\d):([0-5]\d(?:[.,]\d+)?)$/, "$1h $2m $3s")
    .replace(/(?<=\dh)[0-5]\d$/, "$&m")
    .replace(/(?<=\dm(?:in)?)[0-5]\d$/, "$&s")
    .replace(/(?<=[a-z])(?:,| and) (?=\d)/g, " ")
    .replace(/\.$/, "");

/**
 * @param {string} text Lower case, with single spaces.
 * @param {Unit} unit
 * @param {DecimalMark | undefined} mark
 * @returns {number | Problem} The value, or why there is none.
 */
function evaluate(text, unit, mark) {
  /** @type {Problem} */
  const mismatch = { code: "valueInOtherUnit", unit };
  const code = NOT_ONE_VALUE.find(([pattern]) => pattern.test(text))?.[1];
  if (code) return { code };
  if (unit === "seconds" && /^\d+:\d\d$/.test(text)) return { code: "ambiguousClock" };
  const terms = [...withUnitsLast(text).matchAll(TERM)];
  if (terms.length === 0 || (terms.length > 1 && unit !== "seconds")) return mismatch;

  /** @type {Decimal[]} */
  const parts = [];
  let lastRank = -1;
  for (const [, numeral, written] of terms) {
    const suffix = readSuffix(written.trim(), unit);
    if (!suffix || suffix.rank <= lastRank || (terms.length > 1 && !written)) return mismatch;
    lastRank = suffix.rank;
    const taken = hasTwoReadings(numeral) ? settle(numeral, unit, suffix, mark) : "decimal";
    if (taken === "ambiguous") {
      const [whole, part] = numeral.split(/[.,]/);
      return { code: "ambiguousSeparator", whole, part };
    }
    const decimal = readNumeral(numeral, taken === "thousands");
    if (!decimal) return { code: "valueHasOddSeparators" };
    const isBarePercentage = unit === "share" && /^(?:|share)$/.test(written) && sumToNumber([decimal]) > 1;
    const exponent = decimal.exponent + (isBarePercentage ? -2 : suffix.power);
    parts.push({ digits: decimal.digits * BigInt(suffix.factor), exponent });
  }
  const value = sumToNumber(parts);
  if (unit === "share" && value > 1) return { code: "valueOverAll" };
  return value > Number.MAX_SAFE_INTEGER ? { code: "valueTooLarge" } : value;
}

/** @param {string} text */
export const isBlank = (text) => BLANK.test(text.toLowerCase());

/**
 * @param {string} text
 * @param {Measure} measure
 * @param {DecimalMark} [mark]
 * @returns {Quantity}
 */
export function readQuantity(text, measure, mark) {
  const written = text.trim();
  const refuse = (/** @type {Problem} */ problem) => ({ problem: { ...problem, written } });
  if (written.length > MAX_LENGTH) return refuse({ code: "valueTooLong" });
  const plain = written
    .replace(FULL_WIDTH, (character) => character.normalize("NFKC"))
    .toLowerCase()
    .replace(/\s+/g, " ");
  if (isBlank(plain)) return { blank: true };
  if (isErrorCell(written)) return refuse({ code: "valueIsErrorCell" });
  if (otherCurrencyIn(written.normalize("NFKC"))) return refuse({ code: "valueInOtherCurrency" });
  const { core, per, statistic, doubt } = splitRemarks(plain);
  if (doubt) return refuse({ code: doubt });
  const value = evaluate(core.replace(APPROXIMATELY, ""), measure.unit, mark);
  if (typeof value !== "number") return refuse(value);
  if (per && !isRateOf(core, per, measure)) return refuse({ code: "valueIsOtherRate", title: measure.title });
  return { value, ...(statistic && { statistic }) };
}
