// Where a line's marks lie. Shares run from 0 to 100%; all else is on a log axis, where equal factors are equally far.

/** @import { Axis } from "../core/axis.js" */
/** @import { Unit } from "../core/types.js" */
/** @import { Pair } from "./matching.js" */
/** @import { Line } from "./profile.js" */
import { position } from "../core/axis.js";
import { formatNumber, formatValue } from "../core/format.js";

/** @typedef {Axis & {ends: [string, string], ticks: [value: number, label: string][]}} LabelledAxis */

const ZERO_SLOT_PERCENT = 10;
const POWERS_OF_TEN = Array.from({ length: 26 }, (_, index) => Number(`1e${index - 9}`));
const ROUND_DURATIONS = [
  ...POWERS_OF_TEN.slice(0, 11),
  60,
  600,
  ...POWERS_OF_TEN.slice(9).map((power) => 3600 * power),
];

/** @type {LabelledAxis} */
const SHARES = {
  low: 0,
  high: 1,
  logarithmic: false,
  start: 0,
  ends: ["0", "100%"],
  ticks: [0, 0.5, 1].map((share) => [share, formatValue(share, "share")]),
};

/**
 * One axis for all of a metric's rows.
 * @param {Line} line
 */
export const axisOf = ({ metric, local, earlier, lead, others }) =>
  axisAround(
    [local.value, earlier?.value ?? local.value, ...[lead, ...others].flatMap(drawnValues)],
    metric.unit,
  );

/**
 * @param {number[]} values
 * @param {Unit} unit
 * @returns {LabelledAxis}
 */
export function axisAround(values, unit) {
  if (unit === "share") return SHARES;
  const positive = values.filter((value) => value > 0);
  const stops = unit === "seconds" ? ROUND_DURATIONS : POWERS_OF_TEN;
  const least = positive.reduce((one, other) => Math.min(one, other), positive[0] ?? 1);
  const low = stops.findLast((stop) => stop <= least) ?? stops[0];
  const high = stops.find((stop) => stop > low && positive.every((value) => value <= stop)) ?? low * 10;
  const start = positive.length < values.length ? ZERO_SLOT_PERCENT : 0;
  return {
    low,
    high,
    logarithmic: true,
    start,
    ends: [start ? "0" : endLabel(low, unit), endLabel(high, unit)],
    ticks: [...(start ? [0] : []), ...stops.filter((stop) => stop >= low && stop <= high)].map((stop) => [
      stop,
      stop ? endLabel(stop, unit) : "0",
    ]),
  };
}

/** @param {Pair} pair */
const spreadOf = ({ row }) =>
  row?.percentiles.filter(([rank]) => row.spread?.includes(rank)).map(([, value]) => value) ?? [];

/** @param {Pair} pair */
const drawnValues = (pair) =>
  [pair.row?.value ?? [], pair.local?.value ?? [], pair.earlier?.value ?? [], spreadOf(pair)].flat();

/**
 * @param {number} stop
 * @param {Unit} unit
 */
function endLabel(stop, unit) {
  if (unit === "seconds") return stop === 60 ? "1 min" : stop === 3600 ? "1 h" : formatValue(stop, unit);
  const power = Math.min(4, Math.max(0, Math.floor(Math.round(Math.log10(stop)) / 3)));
  const number = `${formatNumber(stop / 1000 ** power)}${" KMBT"[power].trim()}`;
  return unit === "usd" ? `$${number}` : unit === "ratio" ? `${number}×` : number;
}

/**
 * In percent of the strip's width. There is no band without a published spread.
 * @param {Pair} pair
 * @param {Axis} axis
 * @returns {{published?: number, local?: number, earlier?: number, band: number[]}}
 */
export function stripOf(pair, axis) {
  const along = (/** @type {number} */ value) => Math.min(100, Math.max(0, position(axis, value)));
  return {
    published: pair.row && along(pair.row.value),
    local: pair.local && along(pair.local.value),
    earlier: pair.earlier && along(pair.earlier.value),
    band: spreadOf(pair).map(along),
  };
}
