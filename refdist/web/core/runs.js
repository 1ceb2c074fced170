// Several reports of one counter. It runs on within a process and restarts with the next, so a report
// replaces the one before it unless a count falls.

import { distinctNotices, notice } from "./notice.js";
import { ofSessions, promptOf, readingOf, tallyOf } from "./tally.js";

/** @import { Notice } from "./notice.js" */
/** @import { ReportKind, Tally } from "./tally.js" */
/** @import { Count } from "./counts.js" */

/**
 * @typedef {object} Report
 * @property {Tally | undefined} tally Nothing if it is damaged.
 * @property {unknown} [session] Its id, where one is printed.
 * @property {boolean} [alone] It covers a whole run, so it replaces no other.
 * @property {unknown} [stamp] Tells it from another run's report of equal counts.
 * @property {number} [calls]
 * @property {number} [costUsd]
 * @property {Notice[]} [cautions]
 * @property {string[]} [workings]
 */

/** @typedef {Report & {tally: Tally}} Sound */

/** @param {string} text What follows a report: often the command that resumes its session. */
export const resumedId = (text) =>
  /resume=?([\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})/.exec(text.slice(0, 400).replaceAll(" ", ""))?.[1];

/**
 * @param {Tally} tally
 * @returns {(Count | undefined)[]}
 */
function countersOf(tally) {
  const { read, written, output } = tally;
  const prompt = promptOf(tally);
  const uncached = { value: prompt.value - read.value, slack: prompt.slack + read.slack };
  return [
    uncached,
    read,
    written,
    output,
    tally.convention === "excludes" && written ? tally.input : undefined,
  ];
}

/**
 * Whether a count is lower than before, by more than rounding explains.
 * @param {Tally} earlier
 * @param {Tally} later
 */
function falls(earlier, later) {
  const before = countersOf(earlier);
  return countersOf(later).some((now, index) => {
    const then = before[index];
    return now && then && now.value + now.slack < then.value - then.slack;
  });
}

/**
 * @param {Sound[]} reports
 * @returns {Sound[]} The last of each run.
 */
function lastOfRuns(reports) {
  /** @type {Sound[]} */
  const runs = [];
  /** @type {Map<unknown, number>} */
  const latest = new Map();
  for (const report of reports) {
    const mayFollow = !report.session || !runs.at(-1)?.session;
    const open = latest.get(report.session) ?? (mayFollow ? runs.length - 1 : -1);
    const index = open >= 0 && !report.alone && !falls(runs[open].tally, report.tally) ? open : runs.length;
    const session = report.session ?? runs[index]?.session;
    runs[index] = { ...report, session };
    if (session) latest.set(session, index);
  }
  return runs;
}

/** @param {unknown[]} ids Of two sessions. UUIDs of version 7 sort by time. */
const mayBeLater = (...ids) =>
  ids.every((id) => /^\w{8}-\w{4}-7/.test(String(id))) ? String(ids[0]) > String(ids[1]) : ids[0] !== ids[1];

/**
 * A fork's totals go on from its parent's, and its report does not say that it is one.
 * @param {{session?: unknown, tally?: Tally}[]} reports
 */
export function forkCautions(reports) {
  const mayBeFork = reports.some(({ session, tally }) =>
    reports.some(
      (other) => mayBeLater(session, other.session) && tally && other.tally && !falls(other.tally, tally),
    ),
  );
  return mayBeFork ? [notice("mayBeFork")] : [];
}

/** @param {Tally[]} tallies */
function addedUp(tallies) {
  const { convention } = tallies[0];
  if (tallies.length === 1) return tallies[0];
  const agree = tallies.every((tally) => tally.convention === convention);
  const parts = tallies.map(({ written, ...tally }) =>
    agree ? { ...tally, ...(written && { written }) } : { ...tally, input: promptOf({ ...tally, written }) },
  );
  return tallyOf(parts, agree ? convention : "includes");
}

/**
 * @param {ReportKind} kind
 * @param {Report[]} reports In the order of the paste.
 */
export function readingOfRuns(kind, reports) {
  const sound = /** @type {Sound[]} */ (reports.filter(({ tally }) => tally));
  if (sound.length === 0) return readingOf(kind, undefined);
  // A report that was pasted twice is not a new run.
  const distinct = [
    ...new Map(sound.map((each) => [JSON.stringify([each.session, each.stamp, each.tally]), each])).values(),
  ];
  const runs = lastOfRuns(distinct);
  const sessions = new Set(runs.map((run) => run.session ?? run)).size;
  /** @param {"calls" | "costUsd"} key */
  const total = (key) =>
    runs.every((run) => Number.isFinite(run[key]) && Number(run[key]) > 0) && {
      [key]: runs.reduce((sum, run) => sum + Number(run[key]), 0),
    };
  const [damaged, replaced] = [reports.length - sound.length, distinct.length - runs.length];
  return readingOf(kind, addedUp(runs.map(({ tally }) => tally)), {
    basis: ofSessions(sessions),
    totals: {
      ...(runs.every(({ session }) => session) && { sessions }),
      ...total("calls"),
      ...total("costUsd"),
    },
    cautions: [
      ...(sessions === 1 ? [notice("oneSession")] : []),
      ...(replaced ? [notice("runningTotals", { count: replaced })] : []),
      ...(kind.forks ? forkCautions(runs) : []),
      ...(damaged ? [notice("damagedReports", { count: damaged })] : []),
      ...distinctNotices(runs.flatMap(({ cautions = [] }) => cautions)),
    ],
    workings: [
      ...(runs.length > 1
        ? [
            `${runs[0].alone ? "Each report" : "Another session, or a count that falls,"} starts a new run. ${runs.length} runs are added up.`,
          ]
        : []),
      ...new Set(runs.flatMap(({ workings = [] }) => workings)),
    ],
  });
}
