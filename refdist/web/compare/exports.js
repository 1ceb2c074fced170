// The comparison as Markdown and as CSV. Every line keeps its population and citation.

/** @import { Line } from "../core/types.js" */
import { publishedNotes, remarks, sentence } from "./wording.js";

/** @typedef {(month: string) => {age: string, note: string}} AgeOf */

/**
 * @param {Line} line
 * @param {AgeOf} ageOf
 */
function qualifications(line, ageOf) {
  const { row } = line;
  if (!row) return remarks(line);
  const { age, note } = ageOf(row.measuredAt);
  const flags = (row.flags ?? []).map((flag) => `The published figure is ${flag}.`);
  return [...remarks(line), ...flags, ...publishedNotes(row), `Measured ${age}. ${note}`];
}

/** @param {string} text */
const escapeMarkdown = (text) => text.replace(/[\\`*_[\]<>|~&$@#]/g, "\\$&");

/**
 * Only the measured lines: this is for a message or an issue.
 * @param {Line[]} lines
 * @param {AgeOf} ageOf
 */
export function toMarkdown(lines, ageOf) {
  const measured = lines.filter((line) => line.metric && line.local);
  const items = measured.map((line) => {
    const text = escapeMarkdown([sentence(line), ...qualifications(line, ageOf)].join(" "));
    const address = line.row?.link?.replace(/[<>]/g, encodeURIComponent);
    const source = address ? ` [Source](<${address}>)` : "";
    return `- **${escapeMarkdown(line.metric?.title.trim() ?? "")}**, \`${line.verdict}\`: ${text}${source}`;
  });
  const cautions = new Set(measured.flatMap((line) => line.from?.cautions ?? []));
  const closing = [
    ...cautions,
    "Compared with refdist. One reader is one draw: a difference refutes nothing.",
  ];
  return `${items.join("\n")}\n\n${closing.join("\n\n")}\n`;
}

/** @param {string | number | undefined} value */
function cell(value) {
  if (typeof value !== "string") return String(value ?? "");
  const inert = /^\s*[=+\-@＝＋－＠]/.test(value) ? `'${value}` : value;
  return `"${inert.replaceAll('"', '""')}"`;
}

/**
 * @param {Line[]} lines
 * @param {AgeOf} ageOf
 */
export function toCsv(lines, ageOf) {
  /** @type {Record<string, (line: Line) => string | number | undefined>} */
  const columns = {
    metric: ({ metric }) => metric?.id,
    title: ({ metric }) => metric?.title,
    unit: ({ metric }) => metric?.unit,
    local: ({ local }) => local?.value,
    localStatistic: ({ local }) => local?.statistic,
    verdict: ({ verdict }) => verdict,
    published: ({ row }) => row?.value,
    statistic: ({ row }) => row?.statistic,
    population: ({ row }) => row?.population,
    citation: ({ row }) => row?.citation,
    measuredAt: ({ row }) => row?.measuredAt,
    url: ({ row }) => row?.link,
    origin: ({ row }) => row?.origin,
    sentence,
    notes: (line) => [...qualifications(line, ageOf), ...(line.from?.cautions ?? [])].join(" "),
  };
  const body = lines.map((line) => Object.values(columns).map((read) => cell(read(line))));
  // Without the byte order mark, Excel reads UTF-8 as the system's code page.
  return `\ufeff${[Object.keys(columns), ...body].map((cells) => `${cells.join(",")}\r\n`).join("")}`;
}
