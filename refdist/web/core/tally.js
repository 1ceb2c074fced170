// The figures that follow from a tool's token counts. Tools disagree on whether "input" includes the
// cache, so every tally states its convention, and the arithmetic exists only here.

import { quotientOf, shareOf, showCount, sumCounts } from "./counts.js";
import { formatValue } from "./format.js";
import { notice } from "./notice.js";
import { asFindings } from "./reading.js";

/** @import { Notice } from "./notice.js" */
/** @import { Figure } from "./types.js" */
/** @import { Reading, Totals } from "./reading.js" */
/** @import { Count } from "./counts.js" */

/**
 * @typedef {object} Tally
 * @property {"includes" | "excludes"} convention Whether `input` holds the cache reads and writes.
 * @property {Count} input
 * @property {Count} read
 * @property {Count} [written]
 * @property {Count} [output] Absent if it is not printed, or is a placeholder.
 * @property {Count} [reasoning] Only where it is no part of `output`.
 */

/** @typedef {Partial<Omit<Tally, "convention">>} Part */

/**
 * @typedef {object} ReportKind
 * @property {string} format
 * @property {string} label
 * @property {string} [agent] Where the format can only come from one.
 * @property {boolean} [forks] A fork's report includes its parent's counts.
 * @property {string} instead What to run when the figure is not in the paste.
 */

/** @typedef {{cautions?: Notice[], workings?: string[], totals?: Totals, basis?: Figure["basis"]}} Remarks */

export const NO_TOKENS = "The report counts no prompt tokens.";
const NO_OUTPUT = "A count of output tokens is missing, or is only a placeholder.";
export const DAMAGED = "Some token counts are missing, cut off or damaged.";

/** @param {number} count */
export const ofSessions = (count) => ({ count, of: "session" });

/**
 * Whether its counts could be read. A tool that prints no cache writes gives no `written` key.
 * @param {Part} part
 */
const isSound = (part) => part.input && part.read && (part.written || !("written" in part));

/**
 * @param {Part[]} parts
 * @param {Tally["convention"]} convention
 * @returns {Tally | undefined} Nothing if any part lacks its input or its cache reads.
 */
export function tallyOf(parts, convention) {
  if (parts.length === 0 || !parts.every(isSound)) return undefined;
  /** @param {keyof Part} key */
  const sum = (key) => sumCounts(parts.map((part) => part[key]));
  return {
    convention,
    input: sum("input"),
    read: sum("read"),
    written: parts.some((part) => part.written) ? sum("written") : undefined,
    output: parts.every((part) => part.output) ? sum("output") : undefined,
    reasoning: parts.some((part) => part.reasoning?.value) ? sum("reasoning") : undefined,
  };
}

/**
 * Leaves out the parts with an unreadable count, and cautions that it did.
 * @param {Part[]} parts
 * @param {Tally["convention"]} convention
 * @param {string} noun What a part is.
 */
export function tallyOfSound(parts, convention, noun) {
  const sound = parts.filter(isSound);
  const lost = parts.length - sound.length;
  return {
    tally: tallyOf(sound, convention),
    count: sound.length,
    cautions: lost ? [notice("damagedParts", { count: lost, noun })] : [],
  };
}

/** @param {Tally} tally */
export const promptOf = ({ convention, input, read, written }) =>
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

/** @param {Tally} tally */
const outputOf = ({ output, reasoning }) => output && sumCounts([output, reasoning]);

/**
 * @param {Tally} tally
 * @returns {{figure: Figure, arithmetic: string} | undefined}
 */
export function inputOutputRatio(tally) {
  const [prompt, output] = [promptOf(tally), outputOf(tally)];
  if (!output?.value || !prompt.value) return undefined;
  const ratio = quotientOf(prompt, output);
  const reasoning = tally.reasoning?.value ? ` (${showCount(tally.reasoning)} of it reasoning)` : "";
  const [low, high] = (ratio.range ?? []).map((end) => formatValue(end, "ratio"));
  const range = low === high ? "" : `, or ${low} to ${high} given the rounding`;
  return {
    figure: { ...ratio, statistic: "pooled" },
    arithmetic: `${showCount(prompt)} prompt tokens ÷ ${showCount(output)} output${reasoning} = ${formatValue(ratio.value, "ratio")}${range}.`,
  };
}

/**
 * @param {ReportKind} kind
 * @param {string} cause Never quotes the input.
 * @returns {Reading}
 */
export const withoutShare = ({ format, label, agent, instead }, cause) => ({
  format,
  label,
  findings: [],
  ...(agent && { agents: [agent] }),
  unmeasured: { cachedShare: `${cause} ${instead}` },
});

/**
 * A report from one agent gives the same figures overall and for that agent.
 * @param {Record<string, Figure>} figures
 * @param {string} [agent]
 */
export const ofAgent = (figures, agent) => [
  ...asFindings(figures),
  ...(agent ? asFindings(figures, { agent }) : []),
];

/**
 * @param {ReportKind} kind
 * @param {Figure} share
 * @param {Remarks} remarks
 * @param {Figure} [ratio] Of prompt tokens to output.
 * @returns {Reading}
 */
export function withShare({ format, label, agent }, share, { basis, ...remarks }, ratio) {
  const based = (/** @type {Figure} */ figure) => ({ ...figure, ...(basis && { basis }) });
  return {
    format,
    label,
    findings: ofAgent({ cachedShare: based(share), ...(ratio && { inputOutputRatio: based(ratio) }) }, agent),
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
 * @param {ReportKind} kind
 * @param {Tally | undefined} tally
 * @param {Remarks} [remarks]
 * @returns {Reading}
 */
export function readingOf(kind, tally, { cautions = [], workings = [], totals = {}, basis } = {}) {
  if (!tally) return withoutShare(kind, DAMAGED);
  const result = cachedShare(tally);
  if ("cause" in result) return withoutShare(kind, result.cause);
  const [low, high] = (result.figure.range ?? []).map((end) => formatValue(end, "share"));
  const [output, ratio] = [outputOf(tally), inputOutputRatio(tally)];
  const { costUsd = 0, ...counts } = totals;
  const remarks = {
    totals: {
      ...counts,
      promptTokens: promptOf(tally).value,
      cachedTokens: tally.read.value,
      ...(output && { outputTokens: output.value }),
      // Tools print 0 for a subscription, or a model whose price they do not know.
      ...(Number.isFinite(costUsd) && costUsd > 0 && { costUsd }),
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
      ...(ratio ? [`Prompt tokens per output token: ${ratio.arithmetic}`] : []),
    ],
  };
  return {
    ...withShare(kind, result.figure, remarks, ratio?.figure),
    ...(!ratio && { unmeasured: { inputOutputRatio: `${NO_OUTPUT} ${kind.instead}` } }),
  };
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
  reading.findings = [...reading.findings, { metric, where: { agent: agent.id }, figure }];
  reading.workings = [...(reading.workings ?? []), `For ${agent.name}: ${working}`];
}
