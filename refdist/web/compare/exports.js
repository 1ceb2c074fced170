// The comparison as Markdown and as CSV. Every pair keeps its population and citation.

/** @import { Catalog } from "../core/types.js" */
/** @import { Pair } from "./matching.js" */
import { sentence } from "./sentence.js";
import { publishedNotes, remarks } from "./wording.js";

/** @typedef {(month: string) => {age: string, note: string}} AgeOf */

/**
 * @param {Pair} pair
 * @param {Catalog} catalog
 * @param {AgeOf} ageOf
 */
function qualifications(pair, catalog, ageOf) {
  const { row } = pair;
  if (!row) return remarks(pair, catalog);
  const { age, note } = ageOf(row.measuredAt);
  const flags = (row.flags ?? []).map((flag) => `The published figure is ${flag}.`);
  return [...remarks(pair, catalog), ...flags, ...publishedNotes(row), `Measured ${age}. ${note}`];
}

/** @param {string} text */
const escapeMarkdown = (text) => text.replace(/[\\`*_[\]<>|~&$@#]/g, "\\$&");

/**
 * Only the measured pairs: this is for a message or an issue.
 * @param {Pair[]} pairs
 * @param {Catalog} catalog
 * @param {AgeOf} ageOf
 */
export function toMarkdown(pairs, catalog, ageOf) {
  const measured = pairs.filter((pair) => pair.metric && pair.local);
  const items = measured.map((pair) => {
    const text = escapeMarkdown([sentence(pair), ...qualifications(pair, catalog, ageOf)].join(" "));
    const address = pair.row?.link?.replace(/[<>]/g, encodeURIComponent);
    const source = address ? ` [Source](<${address}>)` : "";
    return `- **${escapeMarkdown(pair.metric?.title.trim() ?? "")}**, \`${pair.verdict.word}\`: ${text}${source}`;
  });
  const cautions = new Set(measured.flatMap((pair) => pair.from?.cautions ?? []));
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
 * @param {Pair[]} pairs
 * @param {Catalog} catalog
 * @param {AgeOf} ageOf
 */
export function toCsv(pairs, catalog, ageOf) {
  /** @type {Record<string, (pair: Pair) => string | number | undefined>} */
  const columns = {
    metric: ({ metric }) => metric?.id,
    title: ({ metric }) => metric?.title,
    unit: ({ metric }) => metric?.unit,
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
    sentence,
    notes: (pair) => [...qualifications(pair, catalog, ageOf), ...(pair.from?.cautions ?? [])].join(" "),
  };
  const body = pairs.map((pair) => Object.values(columns).map((read) => cell(read(pair))));
  // Without the byte order mark, Excel reads UTF-8 as the system's code page.
  return `\ufeff${[Object.keys(columns), ...body].map((cells) => `${cells.join(",")}\r\n`).join("")}`;
}
