// The cached share from a tool's token counts. Tools disagree on whether "input" includes the
// cache, so every tally states its convention, and the arithmetic exists only here.

import { shareOf, showCount, sumCounts } from "./counts.js";
import { formatValue } from "./format.js";
import { findings } from "./reading.js";

/** @import { Figure } from "./types.js" */
/** @import { Reading, Totals } from "./reading.js" */
/** @import { Count } from "./counts.js" */

/**
 * @typedef {object} Tally
 * @property {"includes" | "excludes"} convention Whether `input` holds the cache reads and writes.
 * @property {Count} input
 * @property {Count} read
 * @property {Count} [written]
 * @property {Count} [output]
 */

/**
 * @typedef {object} Source
 * @property {string} format
 * @property {string} label
 * @property {string} [agent] Where the format can only come from one.
 * @property {string} instead What to run when the figure is not in the paste.
 */

/** @typedef {{cautions?: string[], workings?: string[], totals?: Totals, basis?: Figure["basis"]}} Remarks */

export const ONE_SESSION = "This is one session, not a workload.";
export const ONE_CALL = "This is one call, not a workload.";
export const NO_TOKENS = "The report counts no prompt tokens.";
export const DAMAGED = "Some token counts are missing, cut off or damaged.";

/** @param {number} count */
export const ofSessions = (count) => ({ count, of: "session" });

/**
 * @param {number} reports
 * @returns {string[]} A caution, if there were several.
 */
export const lastOf = (reports) =>
  reports > 1 ? [`The paste holds ${reports} of these reports. Only the last is used.`] : [];

/**
 * @param {Partial<Record<"input" | "read" | "written" | "output", Count>>[]} parts
 * @param {Tally["convention"]} convention
 * @returns {Tally | undefined} Nothing if any part lacks its input or its cache reads.
 */
export function tallyOf(parts, convention) {
  if (parts.length === 0 || !parts.every(({ input, read }) => input && read)) return undefined;
  /** @param {"input" | "read" | "written" | "output"} key */
  const sum = (key) => sumCounts(parts.map((part) => part[key]));
  // A key that is there without a count was unreadable; one that is absent is not printed at all.
  if (parts.some((part) => "written" in part && !part.written)) return undefined;
  return {
    convention,
    input: sum("input"),
    read: sum("read"),
    written: parts.some((part) => part.written) ? sum("written") : undefined,
    output: parts.every((part) => part.output) ? sum("output") : undefined,
  };
}

/** @param {Tally} tally */
const promptOf = ({ convention, input, read, written }) =>
  convention === "includes" ? input : sumCounts([input, written, read]);

/**
 * @param {Tally} tally
 * @returns {{figure: Figure, arithmetic: string} | {cause: string}}
 */
export function cachedShare(tally) {
  const { convention, input, read, written } = tally;
  const prompt = promptOf(tally);
  if (read.value - read.slack > prompt.value + prompt.slack) {
    return { cause: "The report counts more cached tokens than prompt tokens." };
  }
  if (prompt.value === 0) return { cause: NO_TOKENS };
  const share = shareOf(read, prompt, convention === "excludes");
  const reads = `${showCount(read)} cache reads`;
  const writes = written ? ` + ${showCount(written)} cache writes` : "";
  const divisor =
    convention === "includes"
      ? `${showCount(input)} input`
      : `(${showCount(input)} input${writes} + ${reads})`;
  return {
    figure: { ...share, statistic: "pooled" },
    arithmetic: `${reads} ÷ ${divisor} = ${formatValue(share.value, "share")}.`,
  };
}

/**
 * @param {Source} source
 * @param {string} cause Never quotes the input.
 * @returns {Reading}
 */
export const withoutShare = ({ format, label, agent, instead }, cause) => ({
  format,
  label,
  figures: [],
  ...(agent && { agents: [agent] }),
  unmeasured: { cachedShare: `${cause} ${instead}` },
});

/**
 * A report from one agent gives the same figures overall and for that agent.
 * @param {Record<string, Figure>} figures
 * @param {string} [agent]
 */
export const ofAgent = (figures, agent) => [
  ...findings(figures),
  ...(agent ? findings(figures, { agent }) : []),
];

/**
 * @param {Source} source
 * @param {Figure} share
 * @param {Remarks} remarks
 * @returns {Reading}
 */
export function withShare({ format, label, agent }, share, { basis, ...remarks }) {
  const figure = { ...share, ...(basis && { basis }) };
  return {
    format,
    label,
    figures: ofAgent({ cachedShare: figure }, agent),
    ...(agent && { agents: [agent] }),
    ...remarks,
  };
}

/**
 * A share that the tool worked out and rounded itself.
 * @param {string} percent Digits, with a point or a comma.
 * @returns {Figure | undefined}
 */
export function printedShare(percent) {
  const [whole, fraction = ""] = percent.split(/[.,]/);
  /** @param {number} halfSteps */
  const at = (halfSteps) =>
    Number(`${Number(whole + fraction) * 10 + 5 * halfSteps}e-${fraction.length + 3}`);
  if (!(at(0) <= 1)) return undefined;
  return { value: at(0), statistic: "pooled", range: [Math.max(at(-1), 0), Math.min(at(1), 1)] };
}

/**
 * @param {Source} source
 * @param {Tally | undefined} tally
 * @param {Remarks} [remarks]
 * @returns {Reading}
 */
export function readingOf(source, tally, { cautions = [], workings = [], totals = {}, basis } = {}) {
  if (!tally) return withoutShare(source, DAMAGED);
  const result = cachedShare(tally);
  if ("cause" in result) return withoutShare(source, result.cause);
  const [low, high] = (result.figure.range ?? []).map((end) => formatValue(end, "share"));
  return withShare(source, result.figure, {
    totals: {
      ...totals,
      promptTokens: promptOf(tally).value,
      cachedTokens: tally.read.value,
      ...(tally.output && { outputTokens: tally.output.value }),
    },
    basis,
    cautions,
    workings: [
      `Input is taken to ${tally.convention === "includes" ? "include" : "exclude"} cached tokens.`,
      ...workings,
      `Cached share: ${result.arithmetic}`,
      ...(low === high
        ? []
        : [`The counts are rounded, so the share may be anything from ${low} to ${high}.`]),
    ],
  });
}

/**
 * Adds one agent's figure to a reading.
 * @param {Reading} reading
 * @param {{id: string, name: string}} agent
 * @param {string} metric
 * @param {Figure} figure
 * @param {string} working
 */
export function addAgentFigure(reading, agent, metric, figure, working) {
  reading.figures = [...reading.figures, { metric, where: { agent: agent.id }, figure }];
  reading.workings = [...(reading.workings ?? []), `For ${agent.name}: ${working}`];
}
