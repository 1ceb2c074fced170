// Puts several picks together, so that each file stands once, in the fullest version that was read.

import { logIdOf, nameOf, unpacked } from "./log-paths.js";

/** @import { ReadFile, Skipped } from "../core/records.js" */
/** @typedef {ReadFile | Skipped} Result */

/** @param {Result} result */
const logNameOf = ({ path }) => unpacked(nameOf(path));

/**
 * @param {Result} result
 * @returns {Skipped}
 */
const asCopy = ({ path }) => ({ path, reason: unpacked(path) === path ? "twice" : "twin" });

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

/** Files of one name, to tell whether another is one of them where its content cannot. */
class Namesakes {
  #picksOf;
  /** @type {Set<string>} */
  #paths = new Set();
  /** @type {Set<string>} */
  #ids = new Set();
  /** @type {Set<bigint>} The picks that each was in. */
  #picks = new Set();
  /** @type {Set<bigint>} The same, of those without an id. */
  #picksWithoutId = new Set();

  /** @param {Map<string, bigint>} picksOf For each path, a bit for each pick that had it. */
  constructor(picksOf) {
    this.#picksOf = picksOf;
  }

  /** @param {Result} result */
  add({ path }) {
    const [id, picks] = [logIdOf(path), this.#picksOf.get(path) ?? 0n];
    this.#paths.add(path);
    this.#picks.add(picks);
    if (id) this.#ids.add(id);
    else this.#picksWithoutId.add(picks);
  }

  /**
   * Two paths of one pick are two files, and so are two with different ids.
   * @param {Result} result
   */
  has({ path }) {
    const [id, picks] = [logIdOf(path), this.#picksOf.get(path) ?? 0n];
    if (this.#paths.has(path) || this.#ids.has(id)) return true;
    return [...(id ? this.#picksWithoutId : this.#picks)].some((others) => !(others & picks));
  }
}

/**
 * A file is dropped only for one that has all its calls, so namesakes and rewritten files lose nothing.
 * @param {ReadFile[]} namesakes
 * @param {Namesakes} kept Gets those that stand.
 * @returns {Result[]}
 */
function fullestOf(namesakes, kept) {
  if (namesakes.length === 1) kept.add(namesakes[0]);
  if (namesakes.length < 2) return namesakes;
  const versions = namesakes
    .map((file) => ({ file, calls: callsOf(file), fullness: fullnessOf(file) }))
    .sort((a, b) => b.fullness.map((value, at) => value - a.fullness[at]).find(Boolean) ?? 0);
  /** @type {Map<string, Set<string>[]>} For each call, all the calls of each kept file that has it. */
  const holders = new Map();
  return versions.map(({ file, calls }) => {
    const isCopy = calls.length
      ? holders.get(calls[calls.length - 1])?.some((fuller) => calls.every((call) => fuller.has(call)))
      : kept.has(file);
    if (isCopy && !file.threads.some(({ pieces }) => pieces)) return asCopy(file);
    const own = new Set(calls);
    for (const call of own) holders.get(call)?.push(own) ?? holders.set(call, [own]);
    kept.add(file);
    return file;
  });
}

/**
 * @param {Result[][]} picks Earliest first.
 * @returns {Result[]} By path.
 */
export function distinctFiles(picks) {
  const byPath = (/** @type {Result} */ a, /** @type {Result} */ b) =>
    +(a.path > b.path) - +(a.path < b.path);
  const results = [...new Set(picks.flat())];
  /** @type {Map<string, bigint>} */
  const picksOf = new Map();
  for (const [at, pick] of picks.entries()) {
    for (const { path } of pick) picksOf.set(path, (picksOf.get(path) ?? 0n) | (1n << BigInt(at)));
  }

  const distinct = [...Map.groupBy(results, logNameOf).values()].flatMap((namesakes) => {
    const standing = new Namesakes(picksOf);
    const versions = fullestOf(namesakes.filter((each) => "threads" in each).sort(byPath), standing);
    const read = versions.filter((each) => "threads" in each);
    const skipped = [...namesakes, ...versions].filter((each) => "reason" in each);
    // Of one path, the latest word stands.
    const unread = new Map(skipped.map((each) => [each.path, each]));
    for (const { path } of read) unread.delete(path);

    const rest = [...unread.values()].reverse().map((each) => {
      if (["unopened", "twin", "twice"].includes(each.reason)) return each;
      if (standing.has(each)) return asCopy(each);
      if (each.reason !== "empty") standing.add(each);
      return each;
    });
    return [...read, ...rest];
  });
  return distinct.sort(byPath);
}
