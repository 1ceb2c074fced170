// `replay context`: what entered each session's context, as text or JSON. Sessions are pooled.

import { readComposition, withoutComposition } from "../../core/composition.js";
import { COUNT, exactCount, printedCount, showCount, sumCounts } from "../../core/counts.js";
import { counted, formatNumber } from "../../core/format.js";
import { notice } from "../../core/notice.js";
import { objectsOf } from "../../io/fields.js";

/** @import { Catalog } from "../../core/types.js" */
/** @import { Reading } from "../../core/reading.js" */
/** @import { Count } from "../../core/counts.js" */
/** @import { Paste } from "../../agents/contract.js" */
/** @import { Json } from "../../io/json.js" */
/** @typedef {{total: Count | undefined, rows: {label: string, count: Count | undefined}[]}} Session */

const TEXT = { format: "replay-context", label: "replay context" };
const JSON_FORM = { format: "replay-context-json", label: "replay context JSON" };
const RUN_JSON = "Run `replay context PATH --json`.";

const HEADING = new RegExp(`(?<![0-9.,])${COUNT} ?tokens ?of ?content ?entered ?this ?context`);
const ROW = new RegExp(
  String.raw`(?<![^ \d])([^ \d][^ ]{0,79}(?: [a-z(][^ ]{0,30}){0,2}) \d{1,3}\.\d% ?${COUNT} ?x\d+`,
  "g",
);

/**
 * @param {string} flat
 * @returns {Session[]}
 */
function sessionsInText(flat) {
  // An asterisk marks a row as estimated.
  const pieces = flat.replace(/ ?\* ?/g, " ").split(HEADING);
  const sessions = [];
  for (let index = 1; index < pieces.length; index += 2) {
    const rows = Array.from(pieces[index + 1].matchAll(ROW), ([, label, tokens]) => ({
      label,
      count: printedCount(tokens),
    }));
    sessions.push({ total: printedCount(pieces[index]), rows });
  }
  return sessions;
}

/**
 * @param {Json} document
 * @returns {Session}
 */
function sessionInJson({ entries }) {
  const rows = objectsOf(entries).map(({ Label, Tokens }) =>
    typeof Label === "string"
      ? { label: Label.slice(0, 80), count: exactCount(Tokens) }
      : { label: "", count: undefined },
  );
  return { rows, total: sumCounts(rows.map(({ count }) => count)) };
}

/**
 * @param {typeof TEXT} kind
 * @param {Session[]} sessions
 * @param {Catalog} catalog
 * @returns {Reading}
 */
function readSessions(kind, sessions, catalog) {
  const printed = sessions.flatMap(({ rows }) => rows);
  /** @type {Map<string, Count>} */
  const byLabel = new Map();
  for (const { label, count } of printed) byLabel.set(label, sumCounts([byLabel.get(label), count]));
  const total = sumCounts(sessions.map((session) => session.total));
  const listed = sumCounts([...byLabel.values()]);
  const [missing, rounding] = [total.value - listed.value, total.slack + listed.slack];
  const isWhole = sessions.every((session) => session.total) && printed.every(({ count }) => count);
  // Replay may round down where the slack assumes the nearest.
  if (!isWhole || listed.value === 0 || total.value === 0 || missing < -2 * rounding) {
    return withoutComposition(kind, notice("damagedContextRows", { instead: RUN_JSON }), catalog);
  }

  const unlisted = missing > rounding ? missing : 0;
  const rows = Array.from(byLabel, ([label, count]) => ({ label, count }));
  const report = {
    tool: "replay-context",
    rows,
    snapshots: sessions.length,
    total,
    unlisted,
    instead: unlisted ? RUN_JSON : "",
  };
  const composition = readComposition(report, catalog);
  const hidden = `${formatNumber(unlisted)} tokens are in rows that are not listed, so each share is a lower bound.`;
  return {
    ...kind,
    ...composition,
    totals: { sessions: sessions.length },
    unmeasured: {
      ...composition.unmeasured,
      cachedShare: "`replay context` has no cache counts. Run `replay burn`.",
    },
    cautions: [
      ...(sessions.length === 1 ? [notice("oneSession")] : []),
      ...(unlisted ? [`${hidden} ${RUN_JSON}`] : []),
    ],
    workings: [
      `${showCount(total)} tokens entered ${counted(sessions.length, "context")}. Each block counts once, however often it was sent.`,
      ...composition.workings,
    ],
  };
}

/** @param {Paste} paste */
export function read({ documents, flat, catalog }) {
  const hasText = HEADING.test(flat);
  return [
    ...(documents.length > 0
      ? [{ ...readSessions(JSON_FORM, documents.map(sessionInJson), catalog), at: documents.at(-1) }]
      : []),
    ...(hasText ? [readSessions(TEXT, sessionsInText(flat), catalog)] : []),
  ];
}
