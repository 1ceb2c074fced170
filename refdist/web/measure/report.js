// Accounts for every picked file, and says in sentences what could not be read.

import { counted, formatNumber } from "../core/format.js";
import { MAX_LINE_MEGABYTES } from "../io/limits.js";

/** @import { ReadFile, Skipped, SkipReason, LineTally } from "../core/records.js" */

/**
 * Shown, never stored: it names files.
 * @typedef {object} Report
 * @property {number} read Files.
 * @property {number} withoutCalls Of the files read.
 * @property {{reason: SkipReason, count: number, paths: string[]}[]} skipped The first few paths only.
 * @property {LineTally} tally
 * @property {number} copies Calls.
 * @property {string[]} problems
 * @property {boolean} incomplete Whether calls may be missing from the figures.
 */

/**
 * What was noticed in a file that costs the figures no call.
 * @typedef {object} Remarks
 * @property {string} [lookalike] The unsupported agent that wrote it, or some of it.
 * @property {number} [mistimed] Events whose time was impossible.
 */

const PATHS_LISTED = 50;
const PATHS_IN_A_SENTENCE = 3;

export const WHERE_LOGS_ARE = [
  "No model calls were found. “Which agent do you use?” on this page, and the manual, say where each agent keeps its logs on macOS, Linux and Windows, and whether logging must be switched on first.",
  "Most of those folders are hidden. To reach one in the picker, press `Cmd+Shift+.` on macOS or `Ctrl+H` on Linux; on Windows, type its path into the address bar.",
];

/** @type {Partial<Record<SkipReason, (files: string, names: string) => string>>} */
const SKIP_PROBLEMS = {
  changed: (files, names) =>
    `Left out ${files} that changed or became unreadable (${names}). A session that is still running does this. Try again while the agent is idle, or with a copy of the logs.`,
  compressed: (files, names) =>
    `Left out ${files} compressed with zstd, which this browser cannot unpack (${names}). Run \`find . -name '*.jsonl.zst' -exec zstd -d {} +\` in their folder, or \`zstd -d\` on each file, and pick your logs again.`,
  broken: (files, names) => `Left out ${files} that could not be unpacked or read to the end (${names}).`,
  orphan: (files, names) =>
    `Left out ${files} with only a database's latest changes (${names}). Give it together with its database.`,
  columns: (files, names) =>
    `Left out ${files} in which a column of token counts is missing or stands twice (${names}). Export the table again, and leave its columns as they are.`,
  malformed: (files, names) =>
    `Left out ${files} in which no JSON record could be read (${names}). Give the logs as the agent wrote them.`,
};

/** @type {[keyof LineTally, (count: number, names: string) => string][]} */
const LINE_PROBLEMS = [
  [
    "damaged",
    (count, names) => `Skipped ${counted(count, "damaged line")} in ${names}. The other lines were read.`,
  ],
  [
    "overlong",
    (count, names) =>
      `Skipped ${counted(count, "line")} longer than ${MAX_LINE_MEGABYTES} MB in ${names}. The other lines were read.`,
  ],
  [
    "uncounted",
    (count, names) => `Left out at least ${counted(count, "response")} without token counts in ${names}.`,
  ],
];

/** @param {string[]} paths */
function inWords(paths) {
  const names = paths
    .slice(0, PATHS_IN_A_SENTENCE)
    .map((path) => `\`${path.split("/").at(-1)?.replaceAll("`", "'")}\``);
  const more = paths.length - names.length;
  return names.join(", ") + (more ? ` and ${formatNumber(more)} more` : "");
}

/**
 * @param {((ReadFile | Skipped) & Remarks)[]} results
 * @param {boolean} foundCalls
 * @returns {string[]} Sentences on what was left out without any loss of calls.
 */
function remarksOn(results, foundCalls) {
  /**
   * @param {(result: (typeof results)[0]) => unknown} applies
   * @param {(files: string, names: string) => string} sentence
   */
  function about(applies, sentence) {
    const paths = results.filter(applies).map(({ path }) => path);
    return paths.length ? [sentence(counted(paths.length, "file"), inWords(paths))] : [];
  }
  const mistimed = results.reduce((sum, result) => sum + (result.mistimed ?? 0), 0);
  return [
    ...about(
      (result) => "reason" in result && result.reason === "foreign" && !result.lookalike,
      (files, names) => `Left out ${files} in which nothing is from the log of a known agent (${names}).`,
    ),
    ...[...new Set(results.flatMap(({ lookalike }) => lookalike ?? []))].flatMap((agent) =>
      about(
        ({ lookalike }) => lookalike === agent,
        (files, names) =>
          `Left out what ${agent} logged in ${files} (${names}): its logs cannot be read here. You can type in your own figures instead.`,
      ),
    ),
    ...about(
      (result) => !foundCalls && "tally" in result && "imported" in result.tally,
      (files, names) =>
        `Found only sessions imported from another agent in ${files} (${names}). An import holds no model calls: give that agent's own logs.`,
    ),
    ...about(
      (result) => result.mistimed,
      (_, names) =>
        `Treated ${counted(mistimed, "impossible time")} in ${names} as not logged. Calls and tokens still count.`,
    ),
  ];
}

/**
 * @param {((ReadFile | Skipped) & Remarks)[]} results Each file once, in the order to list them.
 * @param {number} copies
 * @returns {Report}
 */
export function reportOf(results, copies) {
  const read = results.filter((result) => "threads" in result);

  /** @type {Map<SkipReason, string[]>} */
  const skipped = new Map();
  for (const result of results) {
    if ("threads" in result) continue;
    const paths = skipped.get(result.reason) ?? [];
    paths.push(result.path);
    skipped.set(result.reason, paths);
  }

  const tally = { damaged: 0, overlong: 0, uncounted: 0, repeated: 0 };
  for (const name of /** @type {(keyof LineTally)[]} */ (Object.keys(tally))) {
    tally[name] = read.reduce((sum, file) => sum + file.tally[name], 0);
  }

  const losses = [
    ...[...skipped].flatMap(
      ([reason, paths]) => SKIP_PROBLEMS[reason]?.(counted(paths.length, "file"), inWords(paths)) ?? [],
    ),
    ...LINE_PROBLEMS.filter(([name]) => tally[name]).map(([name, sentence]) =>
      sentence(tally[name], inWords(read.filter((file) => file.tally[name]).map(({ path }) => path))),
    ),
  ];
  const withCalls = read.filter(({ threads }) =>
    threads.some(({ events, pieces }) => pieces || events.some(({ kind }) => kind === "call")),
  );
  const problems = [...losses, ...remarksOn(results, withCalls.length > 0)];

  return {
    read: read.length,
    withoutCalls: read.length - withCalls.length,
    skipped: [...skipped].map(([reason, paths]) => ({
      reason,
      count: paths.length,
      paths: paths.slice(0, PATHS_LISTED),
    })),
    tally,
    copies,
    problems:
      withCalls.length || skipped.has("changed") || skipped.has("compressed")
        ? problems
        : [...problems, ...WHERE_LOGS_ARE],
    incomplete: losses.length > 0,
  };
}
