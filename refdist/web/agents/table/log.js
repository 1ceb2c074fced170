// Reads a table with one row for each model call, as gateways and collectors export it.

import { storedChunks } from "../../io/bytes.js";
import { recordSplitter } from "../../io/cells.js";
import { streamUtf8 } from "../../io/unpack.js";
import { Occurrences } from "../occurrences.js";
import { Calls, refusal } from "./calls.js";

/** @import { CallEvent, Lack, LineTally, PickedFile, Thread } from "../../core/records.js" */
/** @typedef {Thread & {events: CallEvent[], table: number}} TableThread `table` is equal for equal tables. */

/**
 * Times may be rounded to the minute. Within one, prompts grow.
 * @param {CallEvent} a
 * @param {CallEvent} b
 */
const inOrder = (a, b) => a.time - b.time || a.usage.prompt - b.usage.prompt;

/**
 * A table counts once under any name. Where exports overlap, only a time of day shows that two rows are one call.
 * @param {TableThread[]} parts What several tables say about one session.
 * @returns {Thread}
 */
function united(parts) {
  if (parts.length === 1) return parts[0];
  /** @type {Map<string, CallEvent>} */
  const calls = new Map();
  for (const { events, table, lacks } of parts) {
    const occurrences = new Occurrences();
    for (const call of /** @type {CallEvent[]} */ (events)) {
      const { model, prompt, output } = call.usage;
      const key = `${lacks?.includes("times") ? table : call.time} ${model} ${prompt} ${output}`;
      calls.set(occurrences.numbered(key), call);
    }
  }
  const lacks = [...new Set(parts.flatMap((part) => part.lacks ?? []))].filter(
    (lack) => lack === "times" || parts.every((part) => part.lacks?.includes(lack)),
  );
  return { ...parts[0], lacks, events: [...calls.values()].sort(inOrder) };
}

/** @type {import("../contract.js").MergeRules} */
export const MERGE_RULES = {
  assemble: (threads) =>
    Array.from(Map.groupBy(/** @type {TableThread[]} */ (threads), ({ id }) => id).values(), united),
  keyless: true,
};

/**
 * @param {import("./calls.js").Group} group
 * @param {Calls} calls
 * @returns {Lack[]}
 */
function lacksOf({ isSession, events }, { times, has }) {
  const given = {
    sessions: isSession,
    dates: events.some(({ time }) => time),
    times: !times.hasBareDates && events.every(({ time }) => time),
    models: events.some(({ usage }) => usage.model),
    cache: events.some(({ usage }) => usage.cached >= 0),
    writes: has("written"),
  };
  return /** @type {(keyof typeof given)[]} */ (Object.keys(given)).filter((fact) => !given[fact]);
}

/**
 * Reports have one row for each day, or for each day and model.
 * @param {Calls} calls
 */
function isByDay({ times, has, groups }) {
  if (!times.hasBareDates || has("session") || has("time")) return false;
  return [...groups.values()].every(
    ({ events }) => new Set(events.map(({ time, usage }) => `${time} ${usage.model}`)).size === events.length,
  );
}

/**
 * @param {PickedFile} picked
 * @param {string} _unnamed
 * @param {LineTally} tally
 * @returns {Promise<TableThread[]>}
 */
export async function readDocument({ file, inputHoldsCache }, _unnamed, tally) {
  const calls = new Calls(tally);
  const [split, decoder] = [recordSplitter(), new TextDecoder()];
  /** @param {Uint8Array} [chunk] None at the end. */
  function take(chunk) {
    for (const { line, number } of split(decoder.decode(chunk, { stream: true }), !chunk))
      calls.read(line, number);
  }
  await streamUtf8(storedChunks(file), take, () => {});
  take();
  calls.finish(inputHoldsCache);
  if (isByDay(calls)) throw refusal("rowsAreDays");
  // One copy of each list, for a great many sessions.
  /** @type {Record<string, Lack[]>} */
  const met = {};
  const shared = (/** @type {Lack[]} */ list) => (met[list.join()] ??= list);
  return Array.from(calls.groups.values(), (group) => ({
    agent: "table",
    id: String(group.id),
    ancestors: shared([]),
    subagent: false,
    person: group.person,
    lacks: shared(lacksOf(group, calls)),
    events: group.events.toSorted(inOrder),
    table: calls.digest,
  }));
}
