// Whether the rate in a value, such as "$12/day" or "6 calls per turn", is the one that a metric measures.

/** @import { Unit } from "../core/types.js" */
/** @typedef {{unit: Unit, title?: string, over?: string}} Measure A metric, or just a unit. */

/** @param {string} noun */
const singular = (noun) =>
  noun
    .replace(/s$/, "")
    .replace(/^(?:llm|api) /, "model ")
    .replace(/^request$/, "call")
    .replace(/^prompt$/, "turn");

/**
 * "Call" fits any kind of call, but "tool call" does not fit "model call". A metric's plain "call" is a model call.
 * @param {string} written
 * @param {string} measured
 */
const fits = (written, measured) =>
  ` ${singular(measured).replace(/^call$/, "model call")}`.endsWith(` ${singular(written)}`);

/**
 * @param {string} amount What stands before "per", in lower case: "6 calls".
 * @param {string} per What stands after it: "turn".
 * @param {Measure} measure
 */
export function isRateOf(amount, per, { unit, title = "", over = "" }) {
  const [counted, each = over] = title.toLowerCase().split(" per ");
  const noun = unit === "count" && /[a-z ]{4,}$/.exec(amount)?.[0].trim();
  // A share "per call" is not the pooled share that a bare percentage stands for.
  return unit !== "share" && fits(per, each) && (!noun || fits(noun, counted));
}
