// The one study that a profile stands beside. The reader's values play no part in choosing it.

/** @import { Reading } from "../core/reading.js" */
/** @import { Catalog, Row } from "../core/types.js" */
/** @import { Pair } from "./matching.js" */
import { agentName } from "../core/catalog.js";

/**
 * A study, or an added set that is not exactly one study.
 * @typedef {object} Offer
 * @property {string} id What `beside` takes.
 * @property {string} name
 * @property {string} sentence Who was measured; empty if the publication does not say.
 */

/** @typedef {Offer & {agents: string[], holds: (row: Row) => boolean}} Candidate */

/**
 * The agent with most prompt tokens in the first reading that knows its agents, unless the reader names theirs.
 * @param {Reading[]} readings In order of precedence.
 * @param {string} [named] It speaks only for figures whose agent is not known.
 */
export function readersAgent(readings, named) {
  const own = readings.map(({ agents, mainAgent }) => {
    if (!agents) return mainAgent ?? named;
    return agents.length === 1 ? agents[0] : mainAgent;
  });
  return own.find(Boolean);
}

/**
 * @param {Catalog} catalog
 * @returns {{studies: Candidate[], sets: Candidate[]}}
 */
function candidates({ studies, rows }) {
  const sets = [...Map.groupBy(rows, ({ set }) => set)].flatMap(([name, own]) => {
    const within = studies.filter(({ id }) => own.some(({ study }) => study === id));
    if (!name || (within.length === 1 && within[0].set === name)) return [];
    const sentence = `An added set, of ${within.map((study) => study.name).join("; ")}.`;
    return [{ id: name, name, sentence, agents: [], holds: (/** @type {Row} */ row) => row.set === name }];
  });
  return {
    studies: studies.map(({ id, name, sentence = "", agents }) => ({
      id,
      name,
      sentence,
      agents,
      holds: (row) => row.study === id,
    })),
    sets,
  };
}

/**
 * @param {Catalog} catalog
 * @param {Pair[]} pairs
 * @param {{beside?: string, agent?: string, saved?: string}} choices `agent` is the reader's.
 * @returns {{offered: Offer[], chosen?: Candidate & {why: string, asked: boolean}}}
 */
export function chooseStudy(catalog, pairs, { beside, agent, saved }) {
  const rows = pairs.flatMap(({ row, local }) => (row && local ? [row] : []));
  const coverage = (/** @type {Candidate} */ { holds }) =>
    new Set(rows.filter(holds).map(({ metric }) => metric)).size;
  const bestRank = (/** @type {Candidate} */ { holds }) =>
    Math.min(...rows.filter(holds).map(({ rank }) => rank));
  const all = candidates(catalog);
  const studies = all.studies
    .filter(coverage)
    .sort((one, other) => coverage(other) - coverage(one) || bestRank(one) - bestRank(other));
  const offers = [...studies, ...all.sets.filter(coverage)];
  const offered = offers.map(({ id, name, sentence }) => ({ id, name, sentence }));

  const cited = beside && rows.find(({ citation, set }) => citation === beside || set === beside);
  const asked =
    offers.find(({ id }) => id === beside) ??
    offers.find(({ name }) => name === beside) ??
    (cited ? studies.find(({ holds }) => holds(cited)) : undefined);
  const ofAgent = studies.filter(({ agents }) => agent && agents.includes(agent));
  const usual = ofAgent[0] ?? studies[0];
  const chosen = asked ?? offers.find(({ id }) => id === saved) ?? usual;
  if (!chosen) return { offered };
  const unasked =
    chosen === usual
      ? reason(agent && agentName(catalog, agent), ofAgent.length)
      : "The comparison was saved beside it.";
  const why = asked ? "It was chosen by hand." : unasked;
  return { offered, chosen: { ...chosen, why, asked: Boolean(asked) } };
}

/**
 * Free of "my" and "your", so that it fits the page, a summary and someone else's link.
 * @param {string | undefined} agent Its name.
 * @param {number} studiesOfAgent
 */
function reason(agent, studiesOfAgent) {
  if (!agent) return "No agent is named, so this is the study with the most of these metrics.";
  if (studiesOfAgent === 0) return `No study of ${agent} has these metrics; this one has the most of them.`;
  return studiesOfAgent === 1
    ? `It is the only study of ${agent} with any of these metrics.`
    : `It is the study of ${agent} with the most of these metrics.`;
}
