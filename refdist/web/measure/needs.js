// Sets what a measure needs against what each agent's logs give.

import { descriptionOf } from "../agents/lookup.js";
import { notice } from "../core/notice.js";
import { notRecorded } from "../core/notices/logs.js";

/** @import { Workload } from "./workload.js" */
/** @import { Lack } from "../core/records.js" */
/** @typedef {keyof typeof FACTS} Fact */

/** What logs can give, and what a sentence calls it. */
const FACTS = {
  calls: "single model calls",
  turns: "turns",
  tools: "tool calls",
  sessions: "sessions",
  compactions: "compactions",
  subagents: "subagents",
  times: "durations",
  cache: "cache counts",
  composition: "what prompts were made of",
};

/** An estimate needs no caution, as it says itself what it leaves out. */
const CAUTIONED = /** @type {Fact[]} */ (Object.keys(FACTS)).filter((fact) => fact !== "composition");

/**
 * @param {string} agent
 * @param {Fact[]} needs
 */
export const lackedBy = (agent, needs) =>
  needs.filter((fact) => !descriptionOf(agent).logs?.gives.includes(fact));

/**
 * @param {string} agent
 * @param {Fact[]} needs
 */
const lackedInWords = (agent, needs) => lackedBy(agent, needs).map((fact) => FACTS[fact]);

/**
 * @param {Workload} workload
 * @param {(Fact | Lack)[]} needs
 * @returns {string | undefined} Where all of it is from tables that lack a column for one of these, which.
 */
export function withoutColumn({ agents, lacks }, needs) {
  const columns = agents.size === 1 ? descriptionOf([...agents][0]).logs?.columns : undefined;
  const missing = new Set(
    needs.flatMap((need) => (lacks.some((lack) => lack === need) && columns?.[need]) || []),
  );
  if (missing.size === 0) return undefined;
  const lacksOnlyClock = missing.size === 1 && missing.has(columns?.times ?? "") && !lacks.includes("dates");
  const named = Array.from(missing, (column) => `\`${column}\``).join(" or ");
  return `The table has no usable ${named} column${lacksOnlyClock ? " with a time of day in every row" : ""}.`;
}

/** @param {string} agent */
export const isFormat = (agent) => Boolean(descriptionOf(agent).anyAgent);

/** @param {string} agent */
const nameFor = (agent) => descriptionOf(agent).name;

/**
 * @param {Workload} workload
 * @param {Fact[]} needs
 * @returns {Workload | string} The part from agents that give all of that, or why there is none.
 */
export function partGiving(workload, needs) {
  const agents = [...workload.agents];
  const able = agents.filter((agent) => lackedBy(agent, needs).length === 0);
  if (able.length === agents.length) return workload;
  if (able.length) return workload.only(able);
  const hasOnlySums = (/** @type {string} */ agent) =>
    workload.summing.has(agent) && lackedBy(agent, needs).includes("calls");
  return agents
    .map(
      (agent) =>
        `${notRecorded(nameFor(agent), lackedInWords(agent, needs), isFormat(agent))}${hasOnlySums(agent) ? ": its rows are sums" : ""}.`,
    )
    .join(" ");
}

/**
 * @param {Workload} workload
 * @returns Where several agents are pooled, one caution on those that some figures leave out.
 */
export function leftOutOf({ agents }) {
  const lacking = [...agents].filter((agent) => lackedBy(agent, CAUTIONED).length > 0);
  if (agents.size < 2 || lacking.length === 0) return [];
  if (lacking.length > 1) return [notice("agentsLeftOut", { agents: lacking.map(nameFor) })];
  return [
    notice("agentLeftOut", {
      agent: nameFor(lacking[0]),
      lacked: lackedInWords(lacking[0], CAUTIONED),
      isTable: isFormat(lacking[0]),
    }),
  ];
}
