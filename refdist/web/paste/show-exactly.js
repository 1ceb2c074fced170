// A typed value shown back to the reader, with every digit that was typed, in a form that `readQuantity` reads.

import { formatNumber, formatValue } from "../core/format.js";

/** @import { Unit } from "../core/types.js" */

const EXTRA_DIGITS = 6;

/**
 * A time that has no short decimal in minutes or hours is spelt out: "16 min 40 s".
 * @param {number} value
 * @param {Unit} unit
 */
export function showExactly(value, unit) {
  const shown = formatValue(value, unit, EXTRA_DIGITS);
  // A share very near none or all is formatted as a bound, which is no value.
  if (/^[<>]/.test(shown)) return String(value);
  // "1.234 tokens" could mean thousands.
  if (unit === "tokens") return shown.replace(/^[1-9]\d{0,2}\.\d{3}(?= )/, "$&0");
  if (!/\.\d{3,} (min|h)$/.test(shown)) return shown;
  const parts = {
    h: Math.floor(value / 3600),
    min: Math.floor(value / 60) % 60,
    s: Number((value % 60).toFixed(6)),
  };
  return Object.entries(parts)
    .flatMap(([name, amount]) => (amount > 0 ? `${formatNumber(amount, EXTRA_DIGITS)} ${name}` : []))
    .join(" ");
}
