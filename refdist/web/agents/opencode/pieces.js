// Keeps what counts of opencode's sessions, messages and parts, in one shape for every version and store.

import { amountOf, isImpossibleTime, objectsOf, textOf, tokensOf } from "../../io/fields.js";
import { vitalTokensOf } from "../missing-counts.js";

/** @import { Json } from "../../io/json.js" */

/**
 * @typedef {object} Session
 * @property {"session"} kind
 * @property {string} id
 * @property {number} layout See `LAYOUTS`.
 * @property {string} parent
 * @property {string} version
 * @property {number} created
 */

/**
 * @typedef {object} Message
 * @property {"message"} kind
 * @property {string} id
 * @property {number} layout
 * @property {string} session
 * @property {string} role
 * @property {number} seq Its place in version 2.
 * @property {number} created
 * @property {number} completed
 * @property {string} model
 * @property {Tokens} tokens
 * @property {boolean} summarises It is a compaction's call.
 * @property {boolean} failed
 */

/**
 * @typedef {{kind: "part", id: string, layout: number, message: string}} PartIds
 * @typedef {{type: "tool", name: string, start: number, end: number, failed?: boolean}} ToolUse
 * @typedef {PartIds & (ToolUse | {type: "step", tokens: Tokens} | {type: "supplied" | "overflow" | "start" | "reasoning" | "other"})} Part
 * @typedef {{prompt: number, read: number, write: number, output: number, reasoning: number, total: number, usd: number}} Tokens
 * @typedef {Session | Message | Part} Piece
 */

/** Where a piece was found. Of copies, the lowest is believed: migration to version 2 loses some counts. */
export const LAYOUTS = { version1: 0, export: 1, store: 2, version2: 3, version2Content: 4 };

const SUPPLIED_TYPES = ["text", "file", "agent", "subtask"];

/** @param {unknown[]} candidates */
const firstTimeOf = (...candidates) =>
  Number(candidates.find((time) => typeof time === "number" && !isImpossibleTime(time)));

/**
 * @param {Json} holder A message or a step.
 * @returns {Tokens}
 */
function countsOf({ tokens, cost }) {
  const [read, write] = [tokensOf(tokens?.cache?.read), tokensOf(tokens?.cache?.write)];
  return {
    prompt: vitalTokensOf(tokens?.input) + read + write,
    read,
    write,
    output: vitalTokensOf(tokens?.output),
    reasoning: tokensOf(tokens?.reasoning),
    total: tokensOf(tokens?.total),
    usd: amountOf(cost),
  };
}

/**
 * @param {Json} info
 * @param {number} layout
 * @returns {Session}
 */
export const sessionOf = (info, layout) => ({
  kind: "session",
  id: textOf(info.id),
  layout,
  parent: textOf(info.parentID),
  version: textOf(info.version),
  created: firstTimeOf(info.time?.created),
});

/**
 * @param {Json} info
 * @param {number} layout
 * @param {unknown} [rowTime] When its row was written.
 * @returns {Message}
 */
export function messageOf(info, layout, rowTime) {
  const role = textOf(info.role ?? info.type);
  return {
    kind: "message",
    id: textOf(info.id),
    layout,
    session: textOf(info.sessionID),
    role,
    seq: typeof info.seq === "number" ? info.seq : Number.NaN,
    created: firstTimeOf(info.time?.created, rowTime),
    completed: firstTimeOf(info.time?.completed),
    model: textOf(info.modelID ?? info.model?.id),
    tokens: countsOf(info),
    summarises: role === "compaction" || (role === "assistant" && info.summary === true),
    failed: Boolean(info.error) || (info.status ?? "completed") !== "completed",
  };
}

/**
 * @param {Json} part
 * @returns {ToolUse}
 */
function toolUseOf({ tool, name, state, time }) {
  const exit = state?.metadata?.exit;
  const hasEnded = state?.status === "completed" || state?.status === "error";
  return {
    type: "tool",
    name: textOf(tool ?? name),
    start: firstTimeOf(state?.time?.start, time?.ran),
    end: firstTimeOf(state?.time?.end, time?.completed),
    failed: hasEnded ? state.status === "error" || (typeof exit === "number" && exit !== 0) : undefined,
  };
}

/**
 * @param {Json} part
 * @param {number} layout
 * @returns {Part}
 */
export function partOf(part, layout) {
  /** @type {PartIds} */
  const ids = { kind: "part", id: textOf(part.id), layout, message: textOf(part.messageID) };
  if (part.type === "tool") return { ...ids, ...toolUseOf(part) };
  if (part.type === "step-finish") return { ...ids, type: "step", tokens: countsOf(part) };
  if (part.type === "step-start") return { ...ids, type: "start" };
  if (part.type === "reasoning") return { ...ids, type: "reasoning" };
  if (part.type === "compaction" && part.overflow && part.auto) return { ...ids, type: "overflow" };
  const isSupplied = SUPPLIED_TYPES.includes(part.type) && !part.synthetic && !part.ignored;
  return { ...ids, type: isSupplied ? "supplied" : "other" };
}

/**
 * A message of version 2 holds its parts, and its type alone says that a person wrote it.
 * @param {Json} info
 * @param {unknown} [rowTime]
 * @returns {Piece[]}
 */
export function version2MessageOf(info, rowTime) {
  const content = info.type === "user" ? [{ type: "text" }] : objectsOf(info.content);
  return [
    messageOf(info, LAYOUTS.version2, rowTime),
    ...content.map((part, at) =>
      partOf({ ...part, id: `${at}`, messageID: info.id }, LAYOUTS.version2Content),
    ),
  ];
}
