// The profile as plain text that fits in a chat message. It drops whole lines, never part of one.

/** @import { Comparison } from "./comparison.js" */
/** @import { Line } from "./profile.js" */
import { counted } from "../core/format.js";
import { cellsOf, changeInWords, changeOf, shortValue } from "./cells.js";
import { CLOSING, headOf, keyOf } from "./heading.js";
import { marksOf } from "./profile.js";
import { NO_ROW_FITS } from "./wording.js";

const MAX_LENGTH = 2000;
const MAX_CAUTIONS_LENGTH = 600;

/** @param {Comparison} comparison */
export function toSummary(comparison) {
  /** @type {Line[]} */
  const kept = [];
  for (const line of comparison.order === "difference" ? comparison.lines : topicsInTurn(comparison.lines)) {
    if (summaryOf([...kept, line], comparison).length <= MAX_LENGTH) kept.push(line);
  }
  return summaryOf(kept, comparison);
}

/**
 * The first line of each topic, then the second, and so on.
 * @param {Line[]} lines
 */
function topicsInTurn(lines) {
  return [...Map.groupBy(lines, ({ metric }) => metric.group).values()]
    .flatMap((topic) => topic.map((line, turn) => ({ line, turn })))
    .sort((one, other) => one.turn - other.turn)
    .map(({ line }) => line);
}

/**
 * @param {Line[]} kept
 * @param {Comparison} comparison
 */
function summaryOf(kept, comparison) {
  const { title, about, cautions } = headOf(comparison);
  const lines = comparison.lines.filter((line) => kept.includes(line));
  const leftOut = comparison.lines.length - lines.length;
  const compared = lines.map(({ lead }) => lead).filter(({ local }) => local);
  const blocks = [
    [title, about, ...fitting(cautions)],
    lines.map((line) => `• ${inWords(line, comparison)}`),
    [
      leftOut ? `${leftOut} of ${counted(comparison.lines.length, "line")} left out for length.` : "",
      ...keyOf(compared, comparison),
      CLOSING,
    ],
  ];
  return blocks
    .map((block) => block.filter(Boolean).map(inert).join("\n"))
    .filter(Boolean)
    .join("\n\n");
}

/** @param {string[]} cautions */
function fitting(cautions) {
  /** @type {string[]} */
  const said = [];
  for (const line of cautions.map((caution) => `Caution: ${caution}`)) {
    if ([...said, line].map(inert).join("\n").length <= MAX_CAUTIONS_LENGTH) said.push(line);
  }
  const rest = cautions.length - said.length;
  return rest ? [...said, `${counted(rest, "caution")} left out for length.`] : said;
}

/**
 * @param {Line} line
 * @param {Comparison} comparison
 */
function inWords(line, { catalog, now }) {
  const { metric, title, local, earlier, lead } = line;
  const since = earlier ? ` (${changeInWords(changeOf(line, lead.verdict.extraDigits))})` : "";
  if (!lead.local) return `${title}: ${shortValue(local.value, metric.unit)}${since}. ${NO_ROW_FITS}`;
  const cells = cellsOf(lead);
  const marks = marksOf(lead, catalog, now).map(({ text }) => text);
  const marked = marks.length ? ` [${marks.join(", ")}]` : "";
  if (!lead.row) return `${title}: ${cells.local}${since}. ${cells.across}${marked}`;
  const place = lead.verdict.place ? `, ${lead.verdict.word} its spread` : "";
  const published = `${cells.published} ${cells.across} (${cells.publication})`;
  return `${title}: ${cells.local}${since} vs ${published}: ${cells.difference}${place}${marked}`;
}

/**
 * Chats have no common escape, so a zero-width space breaks up what they take for a mention, a tag or a link.
 * @param {string} text
 */
const inert = (text) => text.replace(/\s+/g, " ").replace(/@|<(?![\d\s])|\](?=\()/g, "$&\u200b");
