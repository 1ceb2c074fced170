// One value as a person writes it: "~32%", "28,8 %", "68k", "1h 30m", "$0.61".

import { hasTwoReadings, readNumeral, sumToNumber } from "../core/numeral.js";
import { otherCurrencyIn } from "./currencies.js";
import { isErrorCell } from "./error-cells.js";
import { splitRemarks } from "./remarks.js";

/** @import { Statistic, Unit } from "../core/types.js" */
/** @import { Decimal } from "../core/numeral.js" */
/** @typedef {{value: number, statistic?: Statistic} | {blank: true} | {problem: string}} Quantity */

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

/** @type {Record<Unit, {wanted: string, suffixes: Suffix[]}>} */
const UNITS = {
  share: {
    wanted: "a share, such as 0.95 or 95%",
    suffixes: [
      [/^(?:%|pct|per ?cent(?:age)?)$/, 1, -2],
      [/^(?:|share|fraction|ratio)$/, 1],
    ],
  },
  ratio: { wanted: "a ratio, such as 5.3x", suffixes: [[/^(?:|x|×|times|ratio)$/, 1]] },
  tokens: { wanted: "a number of tokens, such as 68k", suffixes: [[/^(?:|tok|tokens?|count)$/, 1]] },
  count: {
    wanted: "a count, such as 60",
    suffixes: [[/^(?:|count|(?:model |tool )?calls?|turns?|prompts?|requests?|sessions?)$/, 1]],
  },
  seconds: {
    wanted: "a length of time, such as 90 s or 1h 30m",
    suffixes: [
      [/^(?:d|days?)$/, 86400],
      [/^(?:h|hrs?|hours?)$/, 3600],
      [/^(?:m|mins?|minutes?)$/, 60],
      [/^(?:|s|secs?|seconds?)$/, 1],
      [/^(?:ms|msecs?|millis|milliseconds?)$/, 1, -3],
    ],
  },
  usd: {
    wanted: "an amount in US dollars, such as $0.61",
    suffixes: [
      [/^(?:|\$|us\$|usd|dollars?)$/, 1],
      [/^(?:¢|cents?)$/, 1, -2],
    ],
  },
};

/** @type {[pattern: RegExp, cause: string][]} */
const NOT_ONE_VALUE = [
  [/^\$?[-−–] ?\$?[.,]?\d/, "is negative"],
  [/^[<>≤≥]=? ?\$?\.?\d/, "is a bound, not a value"],
  [/\d[^\de]{0,4}(?:[-–—±]|\bto\b|\.\.) ?\$?\d/, "is a range or a date, not one value"],
  [/\d,?(?:…|\.\.\.)/, "has digits cut off"],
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
  const rank = UNITS[unit].suffixes.findIndex(([pattern]) => pattern.test(name));
  if (rank < 0) return undefined;
  const [, factor, power = 0] = UNITS[unit].suffixes[rank];
  return { rank, factor, power: power + (magnitude?.[1] ?? 0) };
}

/**
 * How to take "1,234" or "1.234". English usage holds unless the other reading is as likely.
 * @param {string} numeral
 * @param {Unit} unit
 * @param {number} power Of the suffix.
 * @param {DecimalMark | undefined} mark
 * @returns {"thousands" | "decimal" | "ambiguous"}
 */
function settle(numeral, unit, power, mark) {
  const hasComma = numeral.includes(",");
  if (mark === "point") return "decimal";
  if (unit === "share") return hasComma && power === 0 ? "ambiguous" : "decimal";
  if (power > 0) return hasComma ? "ambiguous" : "decimal";
  if (unit === "tokens") return hasComma ? "thousands" : "ambiguous";
  if (mark === "comma") return "ambiguous";
  if (!hasComma) return "decimal";
  return unit === "ratio" ? "ambiguous" : "thousands";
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
 * @returns {number | string} The value, or why there is none.
 */
function evaluate(text, unit, mark) {
  const mismatch = `is not ${UNITS[unit].wanted}`;
  const cause = NOT_ONE_VALUE.find(([pattern]) => pattern.test(text))?.[1];
  if (cause) return cause;
  if (unit === "seconds" && /^\d+:\d\d$/.test(text)) {
    return "could be hours and minutes, or minutes and seconds; write it like 1h 30m or 1m 30s";
  }
  const terms = [...withUnitsLast(text).matchAll(TERM)];
  if (terms.length === 0 || (terms.length > 1 && unit !== "seconds")) return mismatch;

  /** @type {Decimal[]} */
  const parts = [];
  let lastRank = -1;
  for (const [, numeral, written] of terms) {
    const suffix = readSuffix(written.trim(), unit);
    if (!suffix || suffix.rank <= lastRank || (terms.length > 1 && !written)) return mismatch;
    lastRank = suffix.rank;
    const taken = hasTwoReadings(numeral) ? settle(numeral, unit, suffix.power, mark) : "decimal";
    if (taken === "ambiguous") {
      const [whole, part] = numeral.split(/[.,]/);
      return `is ambiguous: write ${whole}${part} for thousands, or ${whole}.${part}0 for a decimal`;
    }
    const decimal = readNumeral(numeral, taken === "thousands");
    if (!decimal) return "has separators that fit neither thousands nor a decimal";
    const isBarePercentage = unit === "share" && /^(?:|share)$/.test(written) && sumToNumber([decimal]) > 1;
    const exponent = decimal.exponent + (isBarePercentage ? -2 : suffix.power);
    parts.push({ digits: decimal.digits * BigInt(suffix.factor), exponent });
  }
  const value = sumToNumber(parts);
  if (unit === "share" && value > 1) return "is more than 100%";
  return value > Number.MAX_SAFE_INTEGER ? "is too large" : value;
}

/** @param {string} text */
export const isBlank = (text) => BLANK.test(text.toLowerCase());

/**
 * @param {string} text
 * @param {Unit} unit
 * @param {DecimalMark} [mark]
 * @returns {Quantity} A problem is a whole sentence that quotes the text.
 */
export function readQuantity(text, unit, mark) {
  const written = text.trim();
  if (written.length > MAX_LENGTH) return { problem: `“${written.slice(0, 20)}…” is too long for a value.` };
  const plain = written
    .replace(FULL_WIDTH, (character) => character.normalize("NFKC"))
    .toLowerCase()
    .replace(/\s+/g, " ");
  if (isBlank(plain)) return { blank: true };
  if (isErrorCell(written))
    return { problem: `“${written}” is a spreadsheet's error. Mend the cell, or write n/a.` };
  if (otherCurrencyIn(written.normalize("NFKC")))
    return { problem: `“${written}” is in another currency than US dollars.` };
  const { core, statistic, doubt } = splitRemarks(plain);
  const value = doubt ?? evaluate(core.replace(APPROXIMATELY, ""), unit, mark);
  if (typeof value !== "number") return { problem: `“${written}” ${value}.` };
  return { value, ...(statistic && { statistic }) };
}
