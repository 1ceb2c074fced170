// Joins a chat's debug log and its journal. Logging may have been on for only a part of the chat, so
// the journal adds the turns and steps that the debug log lacks.

import { withChildrenLinked } from "./debug-log.js";

/** @import { LogEvent, Thread } from "../../core/records.js" */
/** @import { JournalThread } from "./journal.js" */
/** @typedef {{turn: LogEvent[], logged: LogEvent[]}} Row A journal's turn, and what the debug log has of it. */

/** A remote window writes the two by different clocks. */
const SKEW_MILLISECONDS = 30_000;

/** @param {LogEvent} event */
const isStep = (event) => event.kind === "call" && !event.aside;

/** @param {LogEvent[]} turn Its first step names it, in a fork too. */
const nameOf = (turn) => turn.find(isStep)?.key;

/**
 * @param {Thread[]} accounts Of one chat, with a journal among them.
 * @returns {Row[]}
 */
function rowsOf(accounts) {
  const fullestFirst = accounts.toSorted((a, b) => b.events.length - a.events.length);
  const turns = fullestFirst.flatMap((each) => /** @type {JournalThread} */ (each).turns ?? []);
  /** @type {Row[]} */
  const rows = Array.from(Map.groupBy(turns, nameOf).values(), ([turn]) => ({ turn, logged: [] }));
  rows.sort((a, b) => a.turn[0].time - b.turn[0].time);
  const startOf = (/** @type {number} */ at) => rows[at]?.turn[0].time;
  for (const { events } of fullestFirst.filter((each) => !("turns" in each))) {
    let at = 0;
    for (const event of events) {
      const { kind, time } = event;
      const early = kind === "prompt" ? Math.min(SKEW_MILLISECONDS, (startOf(at + 1) - startOf(at)) / 2) : 0;
      while (startOf(at + 1) <= time + early || (Number.isNaN(startOf(at)) && at + 1 < rows.length)) at += 1;
      rows[at].logged.push(event);
    }
  }
  return rows;
}

/**
 * Steps long after the turn's end belong to a turn that the journal lacks.
 * @param {Row} row
 */
function isLogged({ turn, logged }) {
  const last = turn.findLast((event) => event.kind === "call");
  const first = logged.find(isStep);
  return Boolean(first && last && !(first.time > Math.max(last.end, last.time + SKEW_MILLISECONDS)));
}

/**
 * @param {Row} row
 * @param {boolean} opensLog Whether the debug log has no step before this turn.
 */
function eventsOf({ turn, logged }, opensLog) {
  const steps = new Set(logged.filter(isStep).map(({ key }) => key)).size;
  if (steps === 0) return [...turn, ...logged.filter(({ kind }) => kind === "call" || kind === "compaction")];
  if (!isLogged({ turn, logged })) return [...turn, ...logged];
  if (!opensLog || logged.some(({ kind }) => kind === "prompt")) return logged;
  // The log starts in the middle of this turn, and so has its last steps.
  const rounds = turn.filter(isStep);
  const missed = turn.slice(0, turn.indexOf(rounds[Math.max(0, rounds.length - steps)]));
  return [...missed, ...logged.slice(rounds.length > steps ? logged.findIndex(isStep) : 0)];
}

/**
 * @param {Thread[]} threads
 * @returns {Thread[]}
 */
export function assemble(threads) {
  const logs = withChildrenLinked(threads.filter((thread) => !("turns" in thread)));
  const journals = threads.filter((thread) => "turns" in thread);
  const chats = Array.from(Map.groupBy([...logs, ...journals], ({ id }) => id).values(), (accounts) => ({
    accounts,
    rows: accounts.some((each) => "turns" in each) ? rowsOf(accounts) : [],
  }));
  const loggedTurns = new Set(
    chats.flatMap(({ rows }) => rows.filter(isLogged).map(({ turn }) => nameOf(turn))),
  );

  return chats.flatMap(({ accounts, rows }) => {
    if (rows.length === 0) return accounts;
    // A fork's journal repeats turns that its parent's debug log has.
    const own = rows.filter((row) => row.logged.some(isStep) || !loggedTurns.has(nameOf(row.turn)));
    const first = own.find(isLogged);
    return {
      ...accounts[0],
      events: own.flatMap((row) => eventsOf(row, row === first)),
      lacks: own.every(isLogged) ? [] : ["compactions", "subagents"],
    };
  });
}
