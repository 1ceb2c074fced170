// Accounts for every picked file, and says what could not be read.

import { notice } from "../core/notice.js";
import { MAX_LINE_MEGABYTES } from "../io/limits.js";
import { isFormat } from "./needs.js";

/** @import { Code, Coded } from "../core/notice.js" */
/** @import { ReadFile, Skipped, SkipReason, LineTally } from "../core/records.js" */

/**
 * Shown, never stored: it names files.
 * @typedef {object} Report
 * @property {number} read Files.
 * @property {number} withoutCalls Of the files read.
 * @property {{reason: SkipReason, count: number, paths: string[]}[]} skipped The first few paths only.
 * @property {LineTally} tally
 * @property {number} copies Calls.
 * @property {Coded[]} problems
 * @property {string[]} undecided The paths of tables that wait for `inputHoldsCache`.
 * @property {boolean} incomplete Whether calls may be missing from the figures.
 */

/**
 * What was noticed in a file that costs the figures no call.
 * @typedef {object} Remarks
 * @property {string} [lookalike] The unsupported agent that wrote it, or some of it.
 * @property {number} [mistimed] Events whose time was impossible.
 */

/** @typedef {(ReadFile | Skipped) & Remarks} Result */

const PATHS_LISTED = 50;
const PATHS_IN_A_NOTICE = 3;

/** @type {Partial<Record<SkipReason, Code>>} The reasons that may cost calls. */
const SKIP_PROBLEMS = {
  changed: "changedFiles",
  unreadable: "unreadableFiles",
  compressed: "zstdFiles",
  broken: "brokenFiles",
  orphan: "orphanFiles",
  columns: "wrongColumns",
  malformed: "malformedFiles",
  contested: "contestedFiles",
};

/** @typedef {Exclude<keyof LineTally, "notices">} Counted */

/** @type {[Counted, Code, object?][]} */
const LINE_PROBLEMS = [
  ["damaged", "damagedLines"],
  ["overlong", "overlongLines", { megabytes: MAX_LINE_MEGABYTES }],
  ["uncounted", "uncountedResponses"],
];

/** @type {SkipReason[]} These files may well be the logs, so there is no need to say where logs are. */
const MAY_HOLD_CALLS = ["changed", "unreadable", "compressed", "contested", "table"];

/**
 * One problem about these files, or none if there are none.
 * @param {Result[]} results
 * @param {Code} code
 * @param {object} [fields]
 */
function aboutFiles(results, code, fields) {
  const paths = results.slice(0, PATHS_IN_A_NOTICE).map(({ path }) => path);
  return results.length ? [notice(code, { ...fields, files: { count: results.length, paths } })] : [];
}

/**
 * What readers had to say in their own words. Files with the same problem share one.
 * @param {Result[]} results
 */
function ownProblems(results) {
  const said = results.flatMap((result) =>
    ("reason" in result ? [result.problem ?? []].flat() : (result.tally.notices ?? [])).map((problem) => ({
      problem,
      result,
    })),
  );
  return [...Map.groupBy(said, ({ problem }) => JSON.stringify(problem)).values()].flatMap((own) =>
    aboutFiles(
      own.map(({ result }) => result),
      own[0].problem.code,
      own[0].problem,
    ),
  );
}

/**
 * What was left out without any loss of calls.
 * @param {Result[]} results
 * @param {boolean} foundCalls
 */
function remarksOn(results, foundCalls) {
  const foreign = results.filter((each) => "reason" in each && each.reason === "foreign" && !each.lookalike);
  const lookalikes = Map.groupBy(results, ({ lookalike }) => lookalike);
  const imports = results.filter((each) => !foundCalls && "tally" in each && "imported" in each.tally);
  const mistimed = results.filter((each) => each.mistimed);
  const count = mistimed.reduce((sum, each) => sum + (each.mistimed ?? 0), 0);
  return [
    ...aboutFiles(foreign, "foreignFiles"),
    ...[...lookalikes].flatMap(([agent, own]) => (agent ? aboutFiles(own, "lookalikeFiles", { agent }) : [])),
    ...aboutFiles(imports, "onlyImports"),
    ...aboutFiles(mistimed, "impossibleTimes", { count }),
  ];
}

/**
 * @param {Result[]} results Each file once, in the order to list them.
 * @param {number} copies
 * @returns {Report}
 */
export function reportOf(results, copies) {
  const read = results.filter((result) => "threads" in result);
  const unread = results.filter((result) => "reason" in result);
  const skipped = Map.groupBy(unread, ({ reason }) => reason);

  const tally = { damaged: 0, overlong: 0, uncounted: 0, repeated: 0 };
  for (const name of /** @type {Counted[]} */ (Object.keys(tally))) {
    tally[name] = read.reduce((sum, file) => sum + file.tally[name], 0);
  }

  const losses = [
    ...ownProblems(results),
    ...[...skipped].flatMap(([reason, own]) =>
      SKIP_PROBLEMS[reason] ? aboutFiles(own, SKIP_PROBLEMS[reason], { rivals: own[0].rivals }) : [],
    ),
    ...LINE_PROBLEMS.flatMap(([name, code, fields]) => {
      const own = read.filter((file) => file.tally[name]);
      return aboutFiles(own, code, { ...fields, count: tally[name] });
    }),
  ];
  const withCalls = read.filter(({ threads }) =>
    threads.some(({ events, pieces }) => pieces || events.some(({ kind }) => kind === "call")),
  );
  const problems = [...losses, ...remarksOn(results, withCalls.length > 0)];
  if (!withCalls.length && !MAY_HOLD_CALLS.some((reason) => skipped.has(reason)))
    problems.push(notice("noCalls"));
  // Deeper among an agent's logs, such files are its own or its work.
  const hasLogs = read.some(({ threads }) => threads.some(({ agent }) => !isFormat(agent)));
  const tables = skipped
    .get("unopened")
    ?.filter(({ path }) => /\.[ct]sv(\.gz)?$/i.test(path) && !(hasLogs && /\/.*\//.test(path)));
  problems.push(...aboutFiles(tables ?? [], "unopenedTables"));

  return {
    read: read.length,
    withoutCalls: read.length - withCalls.length,
    skipped: [...skipped].map(([reason, own]) => ({
      reason,
      count: own.length,
      paths: own.slice(0, PATHS_LISTED).map(({ path }) => path),
    })),
    tally,
    copies,
    problems,
    undecided: unread.flatMap(({ path, problem }) => (problem?.code === "inputOrPrompt" ? path : [])),
    incomplete: losses.length > 0,
  };
}
