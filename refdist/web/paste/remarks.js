// What people write beside a value: "68k avg", "$0.61 (median)", "95% (last 30 days)", "$12/day".

import { onlyUnit, unitInHeading } from "./unit-words.js";

/** @import { Code } from "../core/notice.js" */
/** @import { Statistic } from "../core/types.js" */

const STATISTIC = /\b(?:on )?(median|p50|mean|average|avg|pooled)\b\.?:?/g;
/** @type {Record<string, Statistic>} */
const STATISTICS = {
  median: "median",
  p50: "median",
  mean: "mean",
  average: "mean",
  avg: "mean",
  pooled: "pooled",
};
/** When, or over how much, a figure was measured. */
const EXTENT =
  /\b(?:(?:last|past|this|over|in) (?:the )?(?:last |past )?(?:\d+ ?(?:[dh]|hours?|days?|weeks?|months?)|day|week|month|year)|\d+ (?:days|weeks|months|sessions|calls|turns)|n ?= ?\d+|20\d\d(?:-\d\d){0,2}|(?:jan|febr)uary|march|april|may|june|july|august|(?:septem|octo|novem|decem)ber|today|yesterday)\b/g;
const PER = /(?: ?\/ ?| per | an? )(?!cent)([a-z]+(?: [a-z]+)?)\.?$/;
const FILLER = /\b(?:of|over|in|from|since|across|for|to|approx|estimated?)\b|[,;. ]/g;
const CHANGES_THE_MEANING =
  /\d|\b(?:max|maximum|minimum|peak|total|sum|percentile|per|each|published|reference|paper|target|goal|not|miss|misses|uncached)\b/;

/**
 * @param {string} text Lower case, with single spaces.
 * @returns {{core: string, per?: string, statistic?: Statistic, doubt?: Code}} `core` is the value with its unit.
 */
export function splitRemarks(text) {
  const statistics = new Set(Array.from(text.matchAll(STATISTIC), ([, word]) => STATISTICS[word]));
  if (statistics.size > 1) return { core: text, doubt: "valueHasTwoStatistics" };
  const [statistic] = statistics;
  const rest = statistic ? text.replace(STATISTIC, "").replace(/^ |[, ]{1,3}$/g, "") : text;
  const [, before = rest, remark = ""] = /^([^()]+)\(([^()]*)\)\.?$/.exec(rest) ?? [];
  const [core, per] = before.trim().split(PER);
  const value = { core, per, statistic };

  const words = remark.replace(EXTENT, "").replace(FILLER, " ").trim();
  if (!words) return value;
  if (!per && words.startsWith("per ")) return { ...value, ...splitRemarks(`${core} ${words}`), statistic };
  const unit = onlyUnit(words);
  if (unit) return { ...value, core: `${core} ${unit}` };
  // After a number without a unit, a strange word may be its unit.
  const hasUnit = /[%$¢×]|[a-z]$/.test(core) && !/\dk$/.test(core);
  if (hasUnit && !CHANGES_THE_MEANING.test(words) && !unitInHeading(words)) return value;
  return { core, doubt: "valueHasRemark" };
}
