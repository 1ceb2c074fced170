// Digits and their separators, kept as exact decimals so that scaling adds no floating-point error.

/** @typedef {{digits: bigint, exponent: number}} Decimal */

/**
 * Whether `text` is a whole number in groups of thousands, or in lakhs (12,34,567).
 * @param {string} text
 */
export const isGrouped = (text) =>
  /^[1-9]\d{0,2}([,.'’_ ])\d{3}(?:\1\d{3})*$/.test(text) || /^[1-9]\d?(?:,\d\d)+,\d{3}$/.test(text);

/**
 * "1,234" and "1.234" can each be read two ways; "0,957", "28,8" and "1.234,5" only one.
 * @param {string} numeral
 */
export const hasTwoReadings = (numeral) => /^[1-9]\d{0,2}[.,]\d{3}$/.test(numeral);

/**
 * @param {string} numeral
 * @param {boolean} preferThousands How to take a numeral that has two readings.
 * @returns {Decimal | undefined}
 */
export function readNumeral(numeral, preferThousands) {
  const [mantissa, power = "0"] = numeral.split("e");
  const isWhole =
    isGrouped(mantissa) && (!hasTwoReadings(mantissa) || (preferThousands && mantissa === numeral));
  const [, whole, mark, fraction] = (!isWhole && /^(.*)([.,])(\d+)$/.exec(mantissa)) || [
    "",
    mantissa,
    "",
    "",
  ];
  const isSound = /^\d*$/.test(whole) || (isGrouped(whole) && !(mark && whole.includes(mark)));
  if (!isSound) return undefined;
  return { digits: BigInt(whole.replace(/\D/g, "") + fraction), exponent: Number(power) - fraction.length };
}

/**
 * The double nearest to the exact sum.
 * @param {Decimal[]} terms
 */
export function sumToNumber(terms) {
  const least = Math.min(...terms.map(({ exponent }) => exponent));
  const total = terms.reduce(
    (sum, { digits, exponent }) => sum + digits * 10n ** BigInt(exponent - least),
    0n,
  );
  return Number(`${total}e${least}`);
}
