// Codex: the line printed on exit, whose input excludes the cache, and `codex exec --json`, whose
// input includes it.

import { COUNT, exactCount, NONE, printedCount } from "../../core/counts.js";
import { counted } from "../../core/format.js";
import { notice } from "../../core/notice.js";
import { forkCautions, readingOfRuns, resumedId } from "../../core/runs.js";
import { ofSessions, readingOf, tallyOf, tallyOfSound, withoutShare } from "../../core/tally.js";
import { usageIn } from "../../io/json.js";
import { STATUS_MARKER } from "./status-marker.js";

/** @import { Paste } from "../contract.js" */
/** @import { Json } from "../../io/json.js" */

const CODEX = { agent: "codex", forks: true, instead: "Run `npx ccusage@latest codex monthly --json`." };
const EXIT = { ...CODEX, format: "codex-exit", label: "Codex exit line" };
const EXEC = { ...CODEX, format: "codex-exec", label: "codex exec --json" };
const STATUS = { ...EXIT, label: "Codex /status" };
const COUNTS = ["input_tokens", "cached_input_tokens", "output_tokens"];

// Matched without spaces, which some locales also put between thousands.
const EXIT_LINE = new RegExp(
  String.raw`^total=${COUNT}input=${COUNT}(?:\(\+${COUNT}cached\))?output=${COUNT}`,
);

const LINE_START = /(?=total ?= ?\d[\d,.'’ ]{0,24}input ?=)/;

/** @param {string} line */
function reportOf(line) {
  const match = EXIT_LINE.exec(line.slice(0, 200).replaceAll(" ", "")) ?? [];
  const [total, input, cached] = match.slice(1).map((text) => printedCount(text));
  const rest = total && input && exactCount(total.value - input.value);
  // Whatever follows the line may run into its last number, so the total vouches for that.
  const output = rest && match[4]?.replace(/\D/g, "").startsWith(String(rest.value)) ? rest : undefined;
  return {
    tally: rest && tallyOf([{ input, read: match[3] ? cached : NONE, output }], "excludes"),
    session: resumedId(line),
    workings: match[3] ? [] : ["Codex leaves out the cached count when it is zero."],
  };
}

/** @param {string} flat */
function readExit(flat) {
  const reports = ` ${flat}`.split(LINE_START).slice(1).map(reportOf);
  if (reports.some(({ tally }) => tally)) return [readingOfRuns(EXIT, reports)];
  if (/Token usage[ a-z]{0,12}: ?total ?=/.test(flat)) return [withoutShare(EXIT, "This line is cut off.")];
  return STATUS_MARKER.test(flat) ? [withoutShare(STATUS, "It has no count of cached tokens.")] : [];
}

/** @param {Json[]} usages */
const everFall = (usages) =>
  usages
    .slice(1)
    .some((usage, index) => COUNTS.some((key) => usage[key] !== null && usage[key] < usages[index][key]));

/** @param {Json} usage */
const isWhole = (usage) => exactCount(usage.input_tokens) && exactCount(usage.cached_input_tokens);

/** @param {Json} usage */
const partOf = (usage) => ({
  input: exactCount(usage.input_tokens),
  read: exactCount(usage.cached_input_tokens),
  output: exactCount(usage.output_tokens),
});

/** @param {Json[]} events */
function readExec(events) {
  /** @type {Map<unknown, Json[]>} */
  const byThread = new Map();
  let thread;
  for (const event of events) {
    if (event.type === "thread.started") thread = event.thread_id;
    if (usageIn(event).input_tokens === undefined) continue;
    if (!byThread.has(thread)) byThread.set(thread, []);
    byThread.get(thread)?.push(usageIn(event));
  }
  if (byThread.size === 0) return withoutShare(EXEC, "No turn was completed, so there are no token counts.");
  const threads = [...byThread.values()];
  const isBare = !events.some(({ type }) => /^(?:thread|turn)\./.test(type));
  const falls = threads.some(everFall);
  if (isBare && !falls && everFall([...threads[0]].reverse())) {
    return withoutShare(EXEC, "These counts could be separate calls or running totals.");
  }
  // A resumed thread reports running totals, so its last report replaces the others. A process reports
  // once, so if a count ever falls, this version starts again with each.
  const parts = threads
    .flatMap((usages) => (everFall(usages) ? usages : usages.slice(usages.findLastIndex(isWhole))))
    .map(partOf);
  const firsts = [...byThread].map(([session, [usage]]) => ({
    session,
    tally: tallyOf([partOf(usage)], "includes"),
  }));
  const { tally, count, cautions } = tallyOfSound(parts, "includes", "report");
  const extent =
    isBare && falls
      ? { totals: { calls: count }, basis: { count, of: "call" }, cautions }
      : {
          totals: { sessions: threads.length },
          basis: ofSessions(threads.length),
          cautions: [...(threads.length === 1 ? [notice("oneSession")] : forkCautions(firsts)), ...cautions],
        };
  return readingOf(EXEC, tally, {
    ...extent,
    workings: [
      falls
        ? `Counts that fall are not running totals, so ${counted(count, "report")} are added up.`
        : `The counts are the last running totals of ${counted(threads.length, "thread")}.`,
    ],
  });
}

/** @param {Paste} paste */
export function read({ documents, flat }) {
  return [
    ...(documents.length > 0 ? [{ ...readExec(documents), at: documents.at(-1) }] : []),
    ...readExit(flat),
  ];
}
