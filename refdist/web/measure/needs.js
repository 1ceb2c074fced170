// Sets what a measure needs against what each agent's logs give.

import { descriptionOf } from "../agents/lookup.js";

/** @import { Population } from "./population.js" */
/** @typedef {keyof typeof FACTS} Fact */

/** What logs can give, and what a sentence calls it. */
export const FACTS = {
  calls: "single model calls",
  turns: "turns",
  tools: "tool calls",
  sessions: "sessions",
  compactions: "compactions",
  subagents: "subagents",
  times: "times",
  cache: "cache counts",
};

const ANY_OF = new Intl.ListFormat("en-GB", { type: "disjunction" });

/**
 * @param {string} agent
 * @param {Fact[]} needs
 * @returns {string | undefined} A clause on what its logs lack, if they lack any.
 */
function lackOf(agent, needs) {
  const { name, logs } = descriptionOf(agent);
  const lacked = needs.filter((fact) => !logs?.gives.includes(fact)).map((fact) => FACTS[fact]);
  return lacked.length ? `The logs of ${name} do not record ${ANY_OF.format(lacked)}` : undefined;
}

/**
 * @param {Population} population
 * @param {Fact[]} needs
 * @returns {Population | string} The part from agents that give all of that, or why there is none.
 */
export function partGiving(population, needs) {
  const agents = [...population.agents];
  const able = agents.filter((agent) => !lackOf(agent, needs));
  if (able.length === agents.length) return population;
  return able.length ? population.only(able) : agents.map((agent) => `${lackOf(agent, needs)}.`).join(" ");
}

/**
 * @param {Population} population
 * @returns {string[]} Where several agents are pooled, a caution on each that some figures leave out.
 */
export function leftOutOf({ agents }) {
  if (agents.size < 2) return [];
  return [...agents]
    .flatMap((agent) => lackOf(agent, /** @type {Fact[]} */ (Object.keys(FACTS))) ?? [])
    .map((lack) => `${lack}, so figures that need those leave that agent out.`);
}
