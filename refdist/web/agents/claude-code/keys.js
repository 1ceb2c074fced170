// Decides which Claude Code responses are the same call. That takes every file: only together do
// they show whether a message id is one response's own, or a constant that a relay puts on all.

/** @import { CallEvent, Thread } from "../../core/records.js" */

/**
 * @typedef {object} Ids
 * @property {string} message
 * @property {string} request Empty behind some gateways.
 * @property {string} counts The prompt-side token counts.
 * @property {string} entry The call's first entry, where there is no request id.
 */

/** @typedef {CallEvent & {ids: Ids}} LoggedCall */
/** @typedef {{call: CallEvent, ids: Ids, thread: Thread}} Sighting */

/** @param {Sighting[]} all Of one message id. */
function assignKeys(all) {
  const sightings = all.filter(({ call }) => call.usage.prompt > 0);
  // A copy may have lost the request id that the original has.
  const requests = new Map(
    sightings.filter(({ ids }) => ids.request).map(({ ids }) => [ids.counts, ids.request]),
  );
  const unrequested = new Set(
    sightings.filter(({ ids }) => !requests.has(ids.counts)).map(({ ids }) => ids.counts),
  );
  const idIsConstant = unrequested.size > 1;

  for (const { call, ids, thread } of sightings) {
    // Under a constant id, two sessions can agree on their counts by chance. A copy keeps its entry's id.
    const origin = thread.subagent ? thread.id : ids.entry;
    const request = ids.request || requests.get(ids.counts);
    call.key = `${ids.message} ${request ?? (idIsConstant ? `${ids.counts} ${origin}` : ids.counts)}`;
  }

  // A side question replays the main thread's responses, under new request ids.
  const main = sightings.filter(({ thread }) => !thread.subagent);
  const mainByCounts = new Map(main.map(({ call, ids }) => [ids.counts, call]));
  const onlyMain = new Set(main.map(({ call }) => call.key)).size === 1 ? main[0].call : undefined;
  for (const { call, ids, thread } of sightings) {
    const original = mainByCounts.get(ids.counts) ?? (ids.request ? onlyMain : undefined);
    if (thread.subagent && original) call.key = original.key;
  }

  // A response that is kept past a compaction is written again, with its counts set to zero.
  const sourceOf = (/** @type {Ids} */ { request, entry }) => request || entry;
  const keys = new Map(sightings.map(({ call, ids }) => [sourceOf(ids), call.key]));
  for (const { call, ids } of all) {
    if (!(call.usage.prompt > 0)) call.key = keys.get(sourceOf(ids)) ?? `${ids.message} ${sourceOf(ids)}`;
  }
}

/**
 * Sets the key of every call.
 * @param {Thread[]} threads In an order that does not depend on the order of files.
 */
export function keyCalls(threads) {
  /** @type {Map<string, Sighting[]>} */
  const byMessage = new Map();
  for (const thread of threads) {
    for (const call of thread.events) {
      if (call.kind !== "call") continue;
      const { ids } = /** @type {LoggedCall} */ (call);
      const sighting = { call, ids, thread };
      const others = byMessage.get(ids.message);
      if (others) others.push(sighting);
      else byMessage.set(ids.message, [sighting]);
    }
  }
  for (const [message, sightings] of byMessage) {
    if (sightings.length === 1) sightings[0].call.key = message;
    else assignKeys(sightings);
  }
}
