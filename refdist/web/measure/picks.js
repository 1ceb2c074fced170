// Puts several picks together, so that each file stands once, in the fullest version that was read.

import { nameOf } from "./log-paths.js";

/** @import { ReadFile, Skipped } from "../core/records.js" */
/** @typedef {ReadFile | Skipped} Result */

/** Agents name a log by its session's id, so no other log has that name. */
const HOLDS_AN_ID = /[0-9a-f]{8}-[0-9a-f]{4}-/i;

/** @param {Result} result */
const logNameOf = ({ path }) => nameOf(path).replace(/\.zst$/, "");

/**
 * @param {Result} result
 * @returns {Skipped}
 */
const asCopy = ({ path }) => ({ path, reason: path.endsWith(".zst") ? "twin" : "twice" });

/**
 * What a file's calls are known by, wherever it lies and however it has grown.
 * @param {ReadFile} file
 */
const callsOf = ({ threads, unnamed }) =>
  threads.flatMap(({ id, events }) =>
    events.flatMap((event) =>
      event.kind === "call" ? `${id.replace(unnamed, "")} ${event.time} ${event.usage.prompt}` : [],
    ),
  );

/**
 * Of two versions of a file, the later is greater in the first of these that differs.
 * @param {ReadFile} file
 */
function fullnessOf({ threads, tally, path }) {
  const events = threads.flatMap((thread) => thread.events);
  return [
    events.length,
    events.reduce(
      (sum, event) => sum + (event.kind === "call" ? (event.usage.output || 0) + +event.final : 0),
      0,
    ),
    events.reduce((sum, event) => sum + (("end" in event && event.end) || 0), 0),
    -tally.damaged,
    -path.length,
  ];
}

/**
 * A file is dropped only for one that has all its calls, so namesakes and rewritten files lose nothing.
 * @param {ReadFile[]} namesakes
 * @returns {Result[]}
 */
function fullestOf(namesakes) {
  if (namesakes.length < 2) return namesakes;
  const versions = namesakes
    .map((file) => ({ file, calls: callsOf(file), fullness: fullnessOf(file) }))
    .sort((a, b) => b.fullness.map((value, at) => value - a.fullness[at]).find(Boolean) ?? 0);
  /** @type {Set<string>[]} */
  const kept = [];
  return versions.map(({ file, calls }) => {
    if (file.threads.some(({ pieces }) => pieces)) return file;
    if (kept.some((fuller) => calls.every((call) => fuller.has(call)))) return asCopy(file);
    kept.push(new Set(calls));
    return file;
  });
}

/**
 * @param {Result[][]} picks
 * @returns {(a: Result, b: Result) => boolean} For namesakes, where the content of one is not known.
 */
function sameFileTest(picks) {
  const pathsByPick = picks.map((pick) => new Set(pick.map(({ path }) => path)));
  return (a, b) =>
    HOLDS_AN_ID.test(nameOf(a.path)) || !pathsByPick.some((paths) => paths.has(a.path) && paths.has(b.path));
}

/**
 * @param {Result[][]} picks Earliest first.
 * @returns {Result[]} By path.
 */
export function distinctFiles(picks) {
  const byPath = (/** @type {Result} */ a, /** @type {Result} */ b) =>
    +(a.path > b.path) - +(a.path < b.path);
  const results = [...new Set(picks.flat())];
  const isSameFile = sameFileTest(picks);

  const distinct = [...Map.groupBy(results, logNameOf).values()].flatMap((namesakes) => {
    const versions = fullestOf(namesakes.filter((each) => "threads" in each).sort(byPath));
    const read = versions.filter((each) => "threads" in each);
    const skipped = [...namesakes, ...versions].filter((each) => "reason" in each);
    // Of one path, the latest word stands.
    const unread = new Map(skipped.map((each) => [each.path, each]));
    for (const { path } of read) unread.delete(path);

    /** @type {Result[]} */
    const standing = [...read];
    const rest = [...unread.values()].reverse().map((each) => {
      if (["unopened", "twin", "twice"].includes(each.reason)) return each;
      if (standing.some((other) => isSameFile(each, other))) return asCopy(each);
      if (each.reason !== "empty") standing.push(each);
      return each;
    });
    return [...read, ...rest];
  });
  return distinct.sort(byPath);
}
