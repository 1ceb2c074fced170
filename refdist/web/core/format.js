// Numbers as the site shows them. refdist/library/numerals.py does the same for the static pages.

/** @import { Unit } from "./types.js" */

/** @type {Map<string, Intl.NumberFormat>} */
const formatters = new Map();

/**
 * @param {number} value
 * @param {Intl.NumberFormatOptions} options
 */
function digits(value, options) {
  const key = JSON.stringify(options);
  const formatter = formatters.get(key) ?? new Intl.NumberFormat("en-US", options);
  formatters.set(key, formatter);
  return formatter.format(value);
}

/**
 * Four significant digits, or the whole number if that has more.
 * @param {number} value
 * @param {number} [extra] Further digits.
 */
export function formatNumber(value, extra = 0) {
  return value >= 1000
    ? digits(value, { maximumFractionDigits: extra })
    : digits(value, { maximumSignificantDigits: Math.min(4 + extra, 21) });
}

/** @param {number} count "92.4K", "361M". */
export const compact = (count) => digits(count, { notation: "compact", maximumSignificantDigits: 3 });

/**
 * Never rounds to 0% or 100%: it shows "<0.1%" or ">99.9%" instead.
 * @param {number} share
 * @param {number} decimals
 */
function percent(share, decimals) {
  const shown = digits(share, { style: "percent", maximumFractionDigits: decimals });
  if (shown === "0%" && share > 0) return `<0.${"1".padStart(decimals, "0")}%`;
  return shown === "100%" && share < 1 ? `>99.${"9".repeat(decimals)}%` : shown;
}

/**
 * Minutes from 600 s and hours from 10 h, or sooner where the larger unit is exact: 120 s is "2 min".
 * @param {number} seconds
 * @param {number} extra
 */
function duration(seconds, extra) {
  const inUnitsOf = (/** @type {number} */ size) =>
    digits(seconds / size, { maximumFractionDigits: 1 + extra });
  if (seconds >= 36_000) return `${inUnitsOf(3600)} h`;
  const [shown, unit, larger] =
    seconds >= 600 ? [inUnitsOf(60), "min", "h"] : [formatNumber(seconds, extra), "s", "min"];
  const amount = Number(shown);
  return amount >= 120 && amount % 6 === 0 ? `${formatNumber(amount / 60)} ${larger}` : `${shown} ${unit}`;
}

/**
 * "$1.50", never "$1.5".
 * @param {number} usd
 * @param {number} extra
 */
function money(usd, extra) {
  const shown = formatNumber(usd, extra);
  return `$${/\.\d$/.test(shown) ? digits(usd, { minimumFractionDigits: 2, maximumFractionDigits: 2 }) : shown}`;
}

/**
 * @param {number} value
 * @param {Unit} unit
 * @param {number} [extra] Further digits.
 */
export function formatValue(value, unit, extra = 0) {
  switch (unit) {
    case "share":
      return percent(value, 1 + extra);
    case "ratio":
      return `${formatNumber(value, extra)}×`;
    case "tokens":
      return counted(value, "token", extra);
    case "usd":
      return money(value, extra);
    case "seconds":
      return duration(value, extra);
    default:
      return formatNumber(value, extra);
  }
}

/**
 * "1 call", "2 calls".
 * @param {number} count
 * @param {string} noun
 * @param {number} [extra] Further digits.
 */
export function counted(count, noun, extra = 0) {
  const shown = formatNumber(count, extra);
  return `${shown} ${noun}${shown === "1" ? "" : "s"}`;
}
