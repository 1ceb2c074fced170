// Codex: the line printed on exit, whose input excludes the cache, and `codex exec --json`, whose
// input includes it.

import {
  lastOf,
  ONE_SESSION,
  ofSessions,
  readingOf,
  tallyOf,
  withoutShare,
} from "../../core/cached-share.js";
import { COUNT, exactCount, NONE, printedCount } from "../../core/counts.js";
import { counted } from "../../core/format.js";
import { usageIn } from "../../io/json.js";

/** @import { Paste } from "../contract.js" */
/** @import { Json } from "../../io/json.js" */

const CODEX = { agent: "codex", instead: "Run `npx ccusage@latest codex monthly --json`." };
const EXIT = { ...CODEX, format: "codex-exit", label: "Codex exit line" };
const EXEC = { ...CODEX, format: "codex-exec", label: "codex exec --json" };
const COUNTS = ["input_tokens", "cached_input_tokens", "output_tokens"];

// Matched without spaces, which some locales also put between thousands.
const EXIT_LINE = new RegExp(
  String.raw`^total=${COUNT}input=${COUNT}(?:\(\+${COUNT}cached\))?output=${COUNT}`,
);

/** @param {string[]} lines What follows each "Token usage:". */
function readExit(lines) {
  const match = EXIT_LINE.exec(lines[lines.length - 1].slice(0, 200).replaceAll(" ", ""));
  if (!match) return withoutShare(EXIT, "This line is cut off, or has no count of cached tokens.");
  const [total, input, cached, output] = match.slice(1).map((text) => printedCount(text));
  if (!total || !input || input.value > total.value) return readingOf(EXIT, undefined);
  // Whatever follows the line may run into its last number, so the total vouches for that.
  const sureOutput = output && input.value + output.value === total.value ? output : undefined;
  return readingOf(
    EXIT,
    tallyOf([{ input, read: match[3] ? cached : NONE, output: sureOutput }], "excludes"),
    {
      basis: ofSessions(1),
      cautions: [ONE_SESSION, ...lastOf(lines.length)],
      workings: match[3] ? [] : ["Codex leaves out the cached count when it is zero."],
    },
  );
}

/** @param {Json[]} usages */
const everFall = (usages) =>
  usages.slice(1).some((usage, index) => COUNTS.some((key) => usage[key] < usages[index][key]));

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
  // A resumed thread reports running totals, so its last report replaces the others.
  const parts = threads
    .flatMap((usages) => (everFall(usages) ? usages : usages.slice(-1)))
    .map((usage) => ({
      input: exactCount(usage.input_tokens),
      read: exactCount(usage.cached_input_tokens),
      output: exactCount(usage.output_tokens),
    }));
  const extent =
    isBare && falls
      ? { totals: { calls: parts.length }, basis: { count: parts.length, of: "call" } }
      : {
          totals: { sessions: threads.length },
          basis: ofSessions(threads.length),
          cautions: threads.length === 1 ? [ONE_SESSION] : [],
        };
  return readingOf(EXEC, tallyOf(parts, "includes"), {
    ...extent,
    workings: [
      falls
        ? `Counts that fall are not running totals, so ${counted(parts.length, "report")} are added up.`
        : `The counts are the last running totals of ${counted(threads.length, "thread")}.`,
    ],
  });
}

/** @param {Paste} paste */
export function read({ documents, flat }) {
  const lines = flat.split(/Token usage:(?= ?(?:total ?=|\S{1,12} total))/).slice(1);
  return [
    ...(documents.length > 0 ? [{ ...readExec(documents), at: documents.at(-1) }] : []),
    ...(lines.length > 0 ? [readExit(lines)] : []),
  ];
}
