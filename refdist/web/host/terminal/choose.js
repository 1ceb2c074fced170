// Which inputs count, and why the others do not. A page offers only what can be chosen, but a command takes any word.

/** @import { Reading } from "../../core/reading.js" */
/** @import { Extent, Filter } from "../../core/records.js" */
/** @import { Input } from "./intake.js" */
import { inSuccession } from "../../compare/precedence.js";
import { hasFigures } from "../../core/reading.js";
import { inUse } from "../precedence.js";

const NOT_MIXED = "a shared comparison or the example is never mixed with other figures";
const WOULD_FILL_IN = "it would fill in what the filter of a later input took out";

/** @param {string[]} names */
const listed = (names) => names.join(", ") || "none";

/**
 * Why a filter leaves nothing of an input.
 * @param {Filter} filter
 * @param {Extent} extent
 */
function whyNothingFits({ agent, model }, { agents, models, months }) {
  if (agent && !agents.includes(agent))
    return `The input has nothing of the agent “${agent}”. Its agents: ${listed(agents)}.`;
  if (model && !models.includes(model))
    return `The input has nothing of the model “${model}”. Its models: ${listed(models)}.`;
  const held = Object.entries({ agents, models, months }).filter(([, names]) => names.length);
  return `Nothing in the input fits the filter.${held.map(([kind, names]) => ` Its ${kind}: ${listed(names)}.`).join("")}`;
}

/**
 * A reading fits a filter if it was narrowed to it, or held nothing else.
 * @param {Reading} reading
 * @param {Filter} filter
 * @returns {string | undefined}
 */
function whyUnfiltered({ label, agents, period, filters }, { agent, model, from, to }) {
  const isInPeriod = period && period.from >= (from ?? period.from) && period.to <= (to ?? period.to);
  const misfits = [
    agent &&
      ![filters?.agent, agents?.join()].includes(agent) &&
      `the agent “${agent}” (${agents?.length ? `it covers ${listed(agents)}` : "it names no agent"})`,
    model && filters?.model !== model && `the model “${model}” (it has no figures by model)`,
    (from || to) &&
      !isInPeriod &&
      `those dates (${period ? `it covers ${period.from} to ${period.to} as a whole` : "it has no dates"})`,
  ].filter(Boolean);
  if (misfits.length === 0) return undefined;
  return `Left out “${label}”, which cannot be narrowed to ${misfits.join(" or ")}.`;
}

/** @param {Input} input */
const isGuest = ({ reading }) => reading.shared || reading.format === "example";

/**
 * @param {Input[]} inputs Oldest first.
 * @param {Filter} filter
 * @returns {{readings: Reading[], leftOut: Map<Input, string>}} The readings in order of precedence.
 */
export function choose(inputs, filter) {
  /** @type {Map<Input, string>} */
  const leftOut = new Map();
  // It only stands alongside, so neither the dates nor a later filter rule it out.
  const earlier = filter.previous ? inSuccession(inputs.map(({ reading }) => reading))?.earlier : undefined;
  for (const input of inputs) {
    const { reading, extent } = input;
    const own = reading === earlier ? { ...filter, from: undefined, to: undefined } : filter;
    const why = hasFigures(reading)
      ? // Logs take any filter, but do not repeat the name of an unlisted model.
        reading.format !== "logs" && whyUnfiltered(reading, own)
      : reading.filters &&
        extent &&
        extent.agents.length + extent.months.length > 0 &&
        whyNothingFits(filter, extent);
    if (why) leftOut.set(input, why);
  }

  const usable = inputs.filter((input) => hasFigures(input.reading) && !leftOut.has(input)).reverse();
  const unmixed = usable.filter((input, at) => at === 0 || !(isGuest(input) || isGuest(usable[0])));
  const given = unmixed.map(({ reading }) => reading);
  const current = inUse(given.filter((reading) => reading !== earlier));
  const readings = [...current, ...given.filter((reading) => reading === earlier)];
  for (const input of usable.filter(({ reading }) => !readings.includes(reading)))
    leftOut.set(
      input,
      `Left out “${input.reading.label}”: ${unmixed.includes(input) ? WOULD_FILL_IN : NOT_MIXED}.`,
    );
  return { readings, leftOut };
}
