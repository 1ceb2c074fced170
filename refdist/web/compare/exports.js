// The comparison in full, as Markdown and as CSV. Every pair keeps its population and citation.

/** @import { Comparison } from "./comparison.js" */
/** @import { Pair } from "./matching.js" */
/** @import { Entry, Section } from "./outline.js" */
/** @import { Line } from "./profile.js" */
import { applicabilityNote, monthsSince, spellAge } from "../core/age.js";
import { formatValue } from "../core/format.js";
import { sentences } from "../core/notice.js";
import { cautionsAt, earlierCautions } from "./earlier.js";
import { CLOSING, headOf, inVoice, keyOf } from "./heading.js";
import { entryOf, findings, inWords, topics } from "./outline.js";
import { sentence } from "./sentence.js";
import { DIFFERS, isCost, NO_SPREAD, noRowFits, pricesInWords, publishedNotes, remarks } from "./wording.js";

/** A remark this short is quicker to read again than to look up. */
const SHORT_REMARK = 36;
const HOW_TO_READ = `Each published figure describes its population at that time. With \`differs\`, ${DIFFERS}.`;

/** @param {string} text */
const escapeMarkdown = (text) => text.replace(/\s+/g, " ").replace(/[\\`*_[\]<>|~&$@#]/g, "\\$&");

/** @param {Line} line One whose figure stands beside no row. */
const aloneSentence = ({ local, metric }) =>
  `${formatValue(local.value, metric.unit)} here. ${noRowFits(local)}`;

/** @param {string[][]} table */
function markdownTable(table) {
  const [head, ...body] = table.map((row) => row.map(escapeMarkdown));
  const rule = head.map((_, at) => (at ? "--:" : "---"));
  return [head, rule, ...body].map((row) => `| ${row.join(" | ")} |`).join("\n");
}

/** @param {Line} line */
const measuredOf = ({ lead, others }) => [lead, ...others].filter(({ local }) => local);

/**
 * Only the measured pairs. A remark that several share is a numbered note.
 * @param {Comparison} comparison
 */
export function toMarkdown(comparison) {
  const { catalog, lines, now } = comparison;
  const { title, about, study, common, cautions } = headOf(comparison);
  const measured = lines.flatMap(measuredOf);
  /** @param {Pair} pair */
  const saidOf = (pair) =>
    [
      ...remarks(pair, catalog).map(inVoice(comparison)),
      ...(pair.row ? publishedNotes(pair.row) : []),
      pair.row?.provenance,
    ].flatMap((text) => text ?? []);
  const provenances = new Set(measured.map(({ row }) => row?.provenance));
  const notes = [...Map.groupBy(measured.flatMap(saidOf), (text) => text)]
    .filter(([text, uses]) => uses.length > 1 && (text.length > SHORT_REMARK || provenances.has(text)))
    .map(([text]) => text);

  /** @param {Entry} entry */
  function item({ line, pair, title, since, marks }) {
    const { row, verdict } = pair;
    const name = `**${escapeMarkdown(title.trim())}**`;
    const change = since && `Between the periods: ${since}.`;
    if (!pair.local) return `- ${name}: ${escapeMarkdown(`${aloneSentence(line)} ${change}`.trim())}`;
    const said = saidOf(pair);
    const numbers = notes.flatMap((note, at) => (said.includes(note) ? at + 1 : []));
    const text = [
      sentence(pair),
      change,
      ...said.filter((remark) => remark !== NO_SPREAD && !notes.includes(remark)),
      row && `Measured ${spellAge(monthsSince(row.measuredAt, now))}.`,
      numbers.length && `Note${numbers.length > 1 ? "s" : ""} ${numbers.join(", ")}.`,
    ].filter(Boolean);
    const marked = marks.map((mark) => `, ${escapeMarkdown(mark.text)}`).join("");
    const address = row?.link?.replace(/[<>]/g, encodeURIComponent);
    const link = address ? ` [Publication](<${address}>)` : "";
    return `- ${name}, \`${verdict.word}\`${marked}: ${escapeMarkdown(text.join(" "))}${link}`;
  }

  /** @param {Section} section @param {(entry: Entry) => string} write */
  const blocksOf = ({ heading, table, entries, note }, write) => [
    `**${escapeMarkdown(heading)}**`,
    table && markdownTable(table),
    entries.map(write).join("\n"),
    note && escapeMarkdown(note),
  ];
  const rest = topics(comparison, (line) =>
    line.lead.local
      ? measuredOf(line).map((pair) => entryOf(line, comparison, pair))
      : [entryOf(line, comparison)],
  );
  const blocks = [
    `**${title}**`,
    ...[about, study.join(" "), ...common].map(escapeMarkdown),
    ...findings(comparison).flatMap((each) =>
      blocksOf(each, (entry) => `- ${escapeMarkdown(inWords(entry))}`),
    ),
    ...cautions.map(escapeMarkdown),
    ...rest.flatMap((each) => blocksOf(each, item)),
    notes.map((note, at) => `${at + 1}. ${escapeMarkdown(note)}`).join("\n"),
    ...keyOf(
      rest.flatMap(({ entries }) => entries),
      comparison,
    ).map(escapeMarkdown),
    `${HOW_TO_READ} ${CLOSING}`,
  ];
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}

/** @param {string | number | boolean | undefined} value */
function cell(value) {
  if (typeof value !== "string") return String(value ?? "");
  const inert = /^\s*[=+\-@＝＋－＠]/.test(value) ? `'${value}` : value;
  return `"${inert.replaceAll('"', '""')}"`;
}

/**
 * A record may be sorted away from the others, so each carries all of its notes.
 * @param {Pair} pair
 * @param {Comparison} comparison
 */
function notesOf(pair, { catalog, now, alongside }) {
  const { metric, row, from } = pair;
  const notes = remarks(pair, catalog);
  const priced = from && isCost(metric) && pricesInWords(from);
  if (priced) notes.push(priced);
  if (row) {
    const months = monthsSince(row.measuredAt, now);
    notes.push(
      ...(row.flags ?? []).map((flag) => `The published figure is ${flag}.`),
      ...publishedNotes(row),
      `Measured ${spellAge(months)}. ${applicabilityNote(months, catalog.applicabilityMonths)}`,
    );
  }
  if (from) notes.push(...sentences(cautionsAt(from, now)));
  const earlier = from && alongside.get(from);
  if (earlier) notes.push(...sentences(earlierCautions(from, earlier, catalog, now)));
  return notes.join(" ");
}

/** @param {Comparison} comparison */
export function toCsv(comparison) {
  const { pairs, lines, differences, alongside, inBars } = comparison;
  const leads = new Set(lines.map(({ lead }) => lead));
  const earlierPeriod = (/** @type {Pair} */ { earlier, from }) =>
    earlier && from && alongside.get(from)?.period;
  // A figure that no row fits is on the page, so it gets a record of its own.
  const alone = new Map(
    lines
      .filter(({ lead }) => !lead.local)
      .map((line) => {
        const { metric, local, earlier, from } = line;
        /** @type {Pair} */
        const pair = { metric, local, earlier, from, verdict: { word: "no-reference", extraDigits: 0 } };
        return [pair, aloneSentence(line)];
      }),
  );
  /** @type {Record<string, (pair: Pair) => string | number | boolean | undefined>} */
  const columns = {
    metric: ({ metric }) => metric.id,
    title: ({ metric }) => metric.title,
    unit: ({ metric }) => metric.unit,
    local: ({ local }) => local?.value,
    localStatistic: ({ local }) => local?.statistic,
    verdict: ({ verdict }) => verdict.word,
    published: ({ row }) => row?.value,
    statistic: ({ row }) => row?.statistic,
    population: ({ row }) => row?.population,
    citation: ({ row }) => row?.citation,
    measuredAt: ({ row }) => row?.measuredAt,
    url: ({ row }) => row?.link,
    origin: ({ row }) => row?.origin,
    sentence: (pair) => alone.get(pair) ?? sentence(pair),
    notes: (pair) => notesOf(pair, comparison),
    pause: ({ row }) => row?.pause,
    periodFrom: ({ from }) => from?.period?.from,
    periodTo: ({ from }) => from?.period?.to,
    filterAgent: ({ from }) => from?.filters?.agent,
    filterFrom: ({ from }) => from?.filters?.from,
    filterTo: ({ from }) => from?.filters?.to,
    provenance: ({ row }) => row?.provenance,
    filterModel: ({ from }) => from?.filters?.model,
    earlier: ({ earlier }) => earlier?.value,
    change: ({ local, earlier }) => local && earlier && Number((local.value - earlier.value).toPrecision(12)),
    earlierFrom: (pair) => earlierPeriod(pair)?.from,
    earlierTo: (pair) => earlierPeriod(pair)?.to,
    study: ({ row }) => row?.study,
    betweenLow: ({ verdict }) => verdict.between?.[0] ?? undefined,
    betweenHigh: ({ verdict }) => verdict.between?.[1] ?? undefined,
    lead: (pair) => leads.has(pair) || undefined,
    differenceRank: (pair) => differences.findIndex(({ lead }) => lead === pair) + 1 || undefined,
    size: ({ row }) => row?.size,
    inBar: (pair) => inBars.includes(pair) || undefined,
    estimateSessions: ({ local }) => local?.estimate?.sessions,
    estimateLeftOut: ({ local }) => local?.estimate?.leftOut,
  };
  const body = [...pairs, ...alone.keys()].map((pair) =>
    Object.values(columns).map((read) => cell(read(pair))),
  );
  // Without the byte order mark, Excel reads UTF-8 as the system's code page.
  return `\ufeff${[Object.keys(columns), ...body].map((cells) => `${cells.join(",")}\r\n`).join("")}`;
}
