// Joins the pieces of all files into sessions. One message can be in both versions' tables, in the old
// store and in an export, always under the same id.

import { eventsOf } from "./events.js";
import { LAYOUTS } from "./pieces.js";
import { byNumbers } from "./usage.js";

/** @import { Thread } from "../../core/records.js" */
/** @import { Message, Part, Piece, Session } from "./pieces.js" */

/** @param {{id: string}} a @param {{id: string}} b */
const byId = (a, b) => Number(a.id > b.id) - Number(a.id < b.id);

/** @param {Piece} piece */
const endOf = (piece) => ("completed" in piece ? piece.completed : "end" in piece && piece.end) || 0;

/** @param {Piece} piece */
const lacksCounts = (piece) => Number("tokens" in piece && !piece.tokens.prompt);

/**
 * Of copies, one with counts comes first, then version 1's, and then the one that was saved after it had finished.
 * @param {Piece} a
 * @param {Piece} b
 */
const byTrust = (a, b) =>
  lacksCounts(a) - lacksCounts(b) ||
  Number(a.layout >= LAYOUTS.version2) - Number(b.layout >= LAYOUTS.version2) ||
  endOf(b) - endOf(a) ||
  a.layout - b.layout;

/**
 * @template {Piece} Kind
 * @param {Kind[]} pieces
 * @returns {Kind[][]} The copies of each, the best first.
 */
const copiesOf = (pieces) =>
  Array.from(Map.groupBy(pieces, ({ id }) => id).values(), (copies) => copies.sort(byTrust));

/**
 * Each version numbers a message's parts in its own way, so only one version's are taken.
 * @param {Part[]} parts Of one message.
 */
function distinctParts(parts = []) {
  const best = parts.reduce((least, { layout }) => Math.min(least, layout), Infinity);
  const taken = parts.filter(({ layout }) => layout === best || layout < LAYOUTS.version2);
  return copiesOf(taken)
    .map(([part]) => part)
    .sort(best < LAYOUTS.version2 ? byId : (a, b) => byNumbers(a.id, b.id));
}

/**
 * By time, except that version 2's order holds. A message without a time follows the one numbered before it.
 * @param {Message[]} messages Of one session.
 */
function inOrder(messages) {
  const numbered = messages.filter(({ seq }) => !Number.isNaN(seq)).sort((a, b) => a.seq - b.seq);
  const others = messages.filter(({ seq }) => Number.isNaN(seq)).sort(byId);
  /** @type {Map<Message, number>} */
  const times = new Map();
  let time = 0;
  for (const message of numbered) {
    time = Math.max(time, message.created || 0);
    times.set(message, time);
  }
  time = 0;
  for (const message of others) {
    time = message.created || time;
    times.set(message, time);
  }
  return [...times].sort(([, a], [, b]) => a - b).map(([message]) => message);
}

/**
 * @param {Thread[]} files
 * @returns {Thread[]}
 */
export function assemble(files) {
  /** @type {Piece[]} */
  const pieces = files.flatMap((file) => file.pieces ?? []);
  const sessions = Map.groupBy(
    pieces.filter((piece) => piece.kind === "session").sort(byTrust),
    ({ id }) => id,
  );
  const parts = Map.groupBy(
    pieces.filter((piece) => piece.kind === "part"),
    ({ message }) => message,
  );
  const messages = copiesOf(pieces.filter((piece) => piece.kind === "message")).map((copies) => ({
    ...copies[0],
    seq: copies.find(({ seq }) => !Number.isNaN(seq))?.seq ?? Number.NaN,
  }));

  return Array.from(
    Map.groupBy(messages, ({ session }) => session),
    ([id, all]) => {
      const copies = sessions.get(id) ?? [];
      /** @type {Partial<Session>} */
      const { parent, version = "", created = Number.NaN } = copies[0] ?? {};
      // A fork's copies have new ids and no link to their originals. Only their old times give them away.
      const own = inOrder(all.filter((message) => !(message.created < created)));
      // After compacting a prompt that overflowed, opencode writes that prompt again.
      const isReplay = (/** @type {number} */ at) =>
        own[at].role === "user" &&
        own[at - 1]?.summarises &&
        !own[at - 1].failed &&
        parts.get(own[at - 2]?.id)?.some(({ type }) => type === "overflow");
      return {
        agent: files[0].agent,
        id,
        ancestors: parent ? [parent] : [],
        subagent: Boolean(parent),
        events: own.flatMap((message, at) =>
          isReplay(at) ? [] : eventsOf(message, distinctParts(parts.get(message.id)), version),
        ),
        lacks: copies.every(({ layout }) => layout === LAYOUTS.export) ? ["subagents"] : [],
      };
    },
  );
}
