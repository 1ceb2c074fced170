// A reload keeps an input's figures but not its text or files. Given again, the input carries on from them.

/** @import { Reading } from "../../core/reading.js" */
/** @import { Extent, Filter } from "../../core/records.js" */

/**
 * @param {{kept?: boolean, reading?: Reading}} older
 * @param {{logs?: object, reading?: Reading}} fresh
 */
export const isReplacedBy = ({ kept, reading }, fresh) =>
  kept && reading?.format === fresh.reading?.format && Boolean(fresh.logs || reading?.filters);

/**
 * The filter of the kept figures, unless the new input is of other agents or other dates.
 * @param {Reading} kept
 * @param {Extent} extent The new input's.
 * @returns {Filter | undefined}
 */
export function filterToResume({ filters, agents = [], earlier }, extent) {
  if (!filters) return undefined;
  const { agent, model = "", from = "0000", to = "9999" } = filters;
  const held = agent ? [agent] : agents;
  const sharesAgent = !held.length || !extent.agents.length || held.some((id) => extent.agents.includes(id));
  if (!sharesAgent || from > (extent.to ?? from) || to < (extent.from ?? to)) return undefined;
  // The name of a model that the price list lacks is never stored.
  return { ...filters, model: extent.models.includes(model) ? model : undefined, previous: Boolean(earlier) };
}
