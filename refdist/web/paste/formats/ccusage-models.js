// Dollars by model, from a report's own breakdown.

/** @typedef {{model: string, cost: number}} ModelCost */

const WORDS = "claude|opus|sonnet|haiku|gpt|codex|gemini|pro|flash|lite|mini|nano|max|preview";
const PIECE = String.raw`(?:${WORDS}|o\d|\d\d?(?:\.\d\d?)?o?)`;
const PUBLIC_NAME = new RegExp(`^${PIECE}(?:-${PIECE}){0,5}$`);

/**
 * The costs are stored and exported, and a model's name can be private, as a gateway's alias is. So only
 * a name made of the makers' own words and of versions is kept.
 * @param {string} printed
 */
function publicName(printed) {
  const name = printed.toLowerCase().replace(/-\d{8}$/, "");
  return PUBLIC_NAME.test(name) ? name : "unlisted models";
}

/**
 * @param {ModelCost[]} costs
 * @param {number} total
 * @returns {Record<string, number> | undefined} Nothing unless they explain the total, to half a cent.
 */
export function costByModel(costs, total) {
  const add = (/** @type {ModelCost[]} */ some) => some.reduce((sum, { cost }) => sum + cost, 0);
  if (costs.length === 0 || !(Math.abs(add(costs) - total) < 0.005)) return undefined;
  const byName = Map.groupBy(costs, ({ model }) => publicName(model));
  return Object.fromEntries(Array.from(byName, ([name, own]) => [name, add(own)]));
}
