// Why a table of calls, or some of it, was not read. No cell is quoted, since it may be a name.

import { counted, formatNumber } from "../format.js";
import { names } from "./logs.js";

/** @param {string[]} columns */
const quoted = (columns) => columns.map((column) => `\`${column.replaceAll("`", "")}\``);

/** @type {Record<string, (column: string) => string>} */
const FAULTS = {
  cells: () => "has more or fewer cells than there are headings",
  json: () => "is no JSON object",
  twoValues: () => "has two columns that give one count differently",
  sum: () => "is labelled as a total",
  count: (column = "prompt_tokens") => `has no exact whole number for ${quoted([column])}`,
};

/** @satisfies {import("../types.js").Wordings} */
export const TABLES = {
  unopenedTables: ({ files }) =>
    `Did not open ${names(files)}. In a folder, a table of calls needs \`calls\` in its name. On its own, any name will do.`,
  missingColumns: ({ files, columns }) =>
    `Left out ${names(files)}: as a table of calls it has no ${quoted(columns).join(" and no ")} column. Add or rename ${columns.length > 1 ? "them" : "one"}.`,
  noRows: ({ files }) => `Left out ${names(files)}: no row under its headings has token counts.`,
  faultyRows: ({ files, count, line, fault, column }) =>
    `Left out ${counted(count, "row")} of ${names(files)}. ${count > 1 ? "The first, on line" : "Line"} ${formatNumber(line)}${count > 1 ? "," : ""} ${FAULTS[fault](column)}.`,
  decimalCounts: ({ files, line }) =>
    `Left out ${names(files)}: a count on line ${formatNumber(line)} has three decimals, so others could be read as thousands. Save counts without decimals.`,
  roundedCells: ({ files, line, column }) =>
    `Left out ${names(files)}: a spreadsheet has rounded ${quoted([column])} on line ${formatNumber(line)}. Use the original export, or save that column as text.`,
  rowsAreSums: ({ files, line }) =>
    `Left out ${names(files)}: line ${formatNumber(line)} adds up several calls. A table of calls has one row for each.`,
  rowsAreDays: ({ files }) =>
    `Left out ${names(files)}: its rows seem to be sums by day. If each is one call, name the column of dates \`time\`.`,
  twoPromptColumns: ({ files, columns }) =>
    `Left out ${names(files)}: some rows have ${quoted(columns).join(" and others ")}. Give every row the whole prompt as \`prompt_tokens\`.`,
  cacheOverPrompt: ({ files, line, column }) =>
    `Left out ${names(files)}: line ${formatNumber(line)} has more cached tokens than ${quoted([column])}. If that column leaves out the cache, name it \`uncached_tokens\`.`,
  inputOrPrompt: ({ files, column }, medium) =>
    medium === "page"
      ? `${files.paths[0] === "pasted" ? "Does" : `In ${names(files)}, does`} ${quoted([column])} include the cached tokens? Providers differ, and the counts fit both.`
      : `Left out ${names(files)}: ${quoted([column])} may or may not include the cached tokens. Name the column \`prompt_tokens\` if it does, or \`uncached_tokens\` if it does not.`,
  noCacheWrites: ({ column }) =>
    `The table has no ${quoted([column])} column, so writes are priced as plain input. Where they cost more, cost is a lower bound.`,
  tableBesideLogs: "A call that is both in the table and in an agent's logs counts twice.",
  dayOrMonth: ({ files, line }) =>
    `In ${names(files)}, dates such as that on line ${formatNumber(line)} could start with the day or the month, so they were not used. Write them as 2026-03-01.`,
  unreadTimes: ({ files, line }) =>
    `In ${names(files)}, some times could not be read, the first on line ${formatNumber(line)}. Write them as 2026-03-01T14:05:00Z.`,
};
