// The profile as plain text that fits in a chat message. It drops whole lines, never part of one.

/** @import { Comparison } from "./comparison.js" */
/** @import { Entry, Section } from "./outline.js" */
import { counted } from "../core/format.js";
import { CLOSING, headOf, keyOf } from "./heading.js";
import { findings, inWords, topics } from "./outline.js";

const MAX_LENGTH = 2000;

/** What is kept first, when not all fits. */
const RANKS = { study: 0, finding: 1, caution: 2, bars: 3, background: 4, key: 5, line: 6 };

/**
 * @typedef {object} Piece
 * @property {number} rank
 * @property {string} block Pieces of one block stand together.
 * @property {string} text
 * @property {boolean} [isBrief] It gives way to the full text of its division.
 * @property {string} [heading] The block's.
 * @property {Entry} [entry]
 * @property {import("./prompts.js").Division} [division]
 */

/** @type {(full: Piece, piece: Piece) => boolean} */
const replaces = (full, piece) => !!piece.isBrief && !full.isBrief && full.division === piece.division;

/** @param {Comparison} comparison */
export function toSummary(comparison) {
  const pieces = piecesOf(comparison);
  const written = (/** @type {Piece[]} */ kept) =>
    summaryOf(
      pieces.filter((piece) => kept.includes(piece) && !kept.some((each) => replaces(each, piece))),
      comparison,
    );
  /** @type {Piece[]} */
  const kept = [];
  for (const piece of pieces.toSorted((one, other) => one.rank - other.rank)) {
    if (written([...kept, piece]).length <= MAX_LENGTH) kept.push(piece);
  }
  return written(kept);
}

/**
 * @param {Comparison} comparison
 * @returns {Piece[]} In the order of reading.
 */
function piecesOf(comparison) {
  const { title, about, study, common, cautions } = headOf(comparison);
  const leading = findings(comparison);
  const said = new Set(leading.flatMap(({ entries }) => entries.map(({ line }) => line.metric)));
  const others = topics(comparison)
    .flatMap(({ entries }) => entries)
    .filter(({ line }) => !said.has(line.metric) && !comparison.inBars.includes(line.lead));
  const bullet = (/** @type {Entry} */ entry) => ({ entry, text: `• ${inWords(entry)}` });
  // The findings set the reader beside others. The change since has a part of its own.
  const finding = (/** @type {Entry} */ entry) =>
    bullet(comparison.changed ? { ...entry, since: "" } : entry);
  /** @type {(section: Section) => Piece[]} */
  const ofSection = ({ heading, gist, brief, entries, note = "", division }) => {
    const piece = { rank: RANKS.finding, block: heading };
    if (!gist)
      return [...entries.map(finding), { text: note }].map((each) => ({ ...piece, heading, ...each }));
    // One part of the first bar goes before the cautions. All else of the bars comes after them.
    const briefRank = division === comparison.divisions[0] ? RANKS.finding : RANKS.bars;
    return [
      ...(brief ? [{ ...piece, rank: briefRank, text: brief, isBrief: true, division }] : []),
      { ...piece, rank: division ? RANKS.bars : RANKS.finding, text: `${heading}: ${gist}`, division },
      ...entries.map((entry) => ({ ...piece, rank: RANKS.background, ...finding(entry) })),
    ];
  };
  return [
    ...[title, about].map((text) => ({ rank: RANKS.study, block: "head", text })),
    ...study.map((text, at) => ({ rank: at ? RANKS.background : RANKS.study, block: "head", text })),
    ...leading.flatMap(ofSection),
    ...others.map((entry) => ({ rank: RANKS.line, block: "lines", ...bullet(entry) })),
    ...common.map((text) => ({ rank: RANKS.caution, block: "common", text })),
    ...cautions.map((text) => ({ rank: RANKS.caution, block: "cautions", text })),
    { rank: RANKS.key, block: "key", text: "" },
  ];
}

/**
 * @param {Piece[]} kept
 * @param {Comparison} comparison
 */
function summaryOf(kept, comparison) {
  const blocks = Map.groupBy(kept, ({ block }) => block);
  const entries = kept.flatMap(({ entry }) => entry ?? []);
  const said = [
    ...entries.map(({ pair }) => pair),
    ...kept.flatMap(
      ({ division, isBrief }) => (isBrief ? division?.largestPart.pair : division?.measured) ?? [],
    ),
  ];
  const lines = comparison.lines.filter(({ lead }) => !said.includes(lead)).length;
  const cautions = headOf(comparison).cautions.length - (blocks.get("cautions")?.length ?? 0);
  const leftOut = [
    lines && `${lines} of ${counted(comparison.lines.length, "line")}`,
    ...comparison.divisions.map(
      (each) => !kept.some(({ division }) => division === each) && `${each.name}'s parts of a prompt`,
    ),
    cautions && counted(cautions, "caution"),
  ].filter(Boolean);
  return [
    ...[...blocks.values()].map((own) => [own[0].heading ?? "", ...own.map(({ text }) => text)]),
    [
      leftOut.length ? `${leftOut.join(" and ")} left out for length.` : "",
      ...(blocks.has("key") ? keyOf(entries, comparison) : []),
      CLOSING,
    ],
  ]
    .map((block) => block.filter(Boolean).map(inert).join("\n"))
    .filter(Boolean)
    .join("\n\n");
}

/**
 * Chats have no common escape, so a zero-width space breaks up what they take for a mention, a tag or a link.
 * @param {string} text
 */
const inert = (text) => text.replace(/\s+/g, " ").replace(/@|<(?![\d\s$])|\](?=\()/g, "$&\u200b");
