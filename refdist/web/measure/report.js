// Accounts for every picked file, and says in sentences what could not be read.

import { LOGGING_AGENTS } from "../agents/lookup.js";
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

const PATHS_LISTED = 50;
const PATHS_IN_A_SENTENCE = 3;

const ANY_AGENT = new Intl.ListFormat("en-GB", { type: "disjunction" }).format(
  LOGGING_AGENTS.map(({ name }) => name),
);

/**
 * @param {string} home
 * @param {string} separator
 */
const usualFolders = (home, separator) =>
  new Intl.ListFormat("en-GB").format(
    LOGGING_AGENTS.filter(({ logs }) => logs.home).map(({ logs }) =>
      `\`${home}/${logs.home}/${logs.folders?.[0]}\``.replaceAll("/", separator),
    ),
  );

const WHERE_LOGS_ARE = [
  `No model calls of ${ANY_AGENT} were found. On macOS and Linux their logs are usually in ${usualFolders("~", "/")}; on Windows, in ${usualFolders("%USERPROFILE%", "\\")}.`,
  "Those folders are hidden. To reach one in the picker, press `Cmd+Shift+.` on macOS or `Ctrl+H` on Linux; on Windows, type its path into the address bar.",
];

/** @type {Partial<Record<SkipReason, (files: string, names: string) => string>>} */
const SKIP_PROBLEMS = {
  changed: (files, names) =>
    `Left out ${files} that changed or became unreadable after being picked (${names}). A session that is still running does this. Pick your logs again while the agent is idle, or pick a copy of them.`,
  compressed: (files, names) =>
    `Left out ${files} compressed with zstd, which this browser cannot unpack (${names}). Run \`find . -name '*.jsonl.zst' -exec zstd -d {} +\` in their folder, or \`zstd -d\` on each file, and pick your logs again.`,
  broken: (files, names) => `Left out ${files} that could not be unpacked or read to the end (${names}).`,
  columns: (files, names) =>
    `Left out ${files} in which a column of token counts is missing or stands twice (${names}). Export the table again, and leave its columns as they are.`,
  malformed: (files, names) =>
    `Left out ${files} not written as one JSON object to a line (${names}). If a log was pretty-printed, \`jq -c . FILE\` prints it as it was.`,
  foreign: (files, names) => `Left out ${files} in which no line is from a ${ANY_AGENT} log (${names}).`,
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
 * @param {(ReadFile | Skipped)[]} results Each file once, in the order to list them.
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

  const problems = [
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
    incomplete: problems.length > Number(skipped.has("foreign")),
  };
}
