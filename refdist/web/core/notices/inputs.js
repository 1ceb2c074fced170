// Why a paste or a file was not read, or does not count.

import { counted } from "../format.js";

/** @import { Filter } from "../records.js" */

const SHORTER = "Ask the tool for a shorter period.";

/** @param {string[]} names */
const listed = (names) => names.join(", ") || "none";

/** @param {{filter: Filter, lacking?: string, agents: string[], models: string[], months: string[], unnamed: number}} fields */
function nothingFits({ filter, lacking, agents, models, months, unnamed }) {
  const allModels = unnamed ? [...models, counted(unnamed, "unlisted model")] : models;
  if (lacking === "agent")
    return `The input has nothing of the agent “${filter.agent}”. Its agents: ${listed(agents)}.`;
  if (lacking === "model")
    return `The input has nothing of ${theModel(filter)}. Its models: ${listed(allModels)}.`;
  const held = Object.entries({ agents, models: allModels, months }).filter(([, names]) => names.length);
  return `Nothing in the input fits the filter.${held.map(([kind, names]) => ` Its ${kind}: ${listed(names)}.`).join("")}`;
}

/** @param {Filter} filter */
const theModel = ({ model }) => (model ? `the model “${model}”` : "that model");

/** @param {{label: string, agents?: string[], period?: {from: string, to: string}, filter: Filter, parts: ("agent" | "model" | "dates")[]}} fields */
function notNarrowed({ label, agents, period, filter, parts }) {
  const words = {
    agent: `the agent “${filter.agent}” (${agents?.length ? `it covers ${listed(agents)}` : "it names no agent"})`,
    model: `${theModel(filter)} (it has no figures by model)`,
    dates: `those dates (${period ? `it covers ${period.from} to ${period.to} as a whole` : "it has no dates"})`,
  };
  return `Left out “${label}”, which cannot be narrowed to ${parts.map((part) => words[part]).join(" or ")}.`;
}

/** @satisfies {import("../types.js").Wordings} */
export const INPUTS = {
  privateFiles: ({ names, inHome }) =>
    `Not opened, because such files hold credentials, settings or prompts: ${listed(names)}.${inHome ? " The other files seem to be from an agent's folder too, so only logs among them were opened." : ""}`,
  notOpened: ({ cause }) => `Not read: ${cause}.`,
  fileChanged: "The file changed or moved before it was read. Give it again.",
  fileClosed: "The file could not be opened. Check that you have permission to read it.",
  fileTooLarge:
    "The file is over the limit of 20 MB for text. Only logs, and a table of calls with `prompt_tokens` and `output_tokens`, may be larger.",
  notUtf8: 'Some characters could not be read. Save the file as UTF-8 (in Excel, "CSV UTF-8").',
  archive: "This is an archive. Unpack it first.",
  emptyInput: (_, medium) => (medium === "page" ? "The file is empty." : "The input is empty."),
  damagedLink: "The link is damaged or cut short, so no figure was taken from it. Ask for it again.",
  textTooLarge: `This is more than 20 MB of text. ${SHORTER}`,
  tooManyLines: ({ limit }) => `This has more than ${counted(limit, "line")}. ${SHORTER}`,
  tooManyReports: ({ limit }) => `This holds more than ${limit} reports. Paste fewer at a time.`,
  damagedJson: "Part of the JSON is cut off or damaged, and was not read. Copy the whole output.",
  onlyDecoration: "This holds only a command or formatting. Paste the command's output too.",
  referenceDocument: "This is a document of published figures. `refdist update` adds one to the site.",
  comparisonCsv:
    "This is a comparison's CSV download, which cannot be read back. Paste the JSON download instead.",
  referenceCsv:
    "This is the site's table of published figures, not your own. For a saved comparison, paste its JSON download.",
  readerNotLoaded: (_, medium) =>
    medium === "page"
      ? "Part of this site could not be loaded. Check the connection and reload the page."
      : "Part of refdist could not be loaded. Install it again.",
  notFiltered: "The report could not be read again. Reload the page and give it once more.",
  unknownMetric: ({ name, text }) =>
    `No metric is called “${name}”, so ${text} is not compared (no-reference).`,
  nothingFits,
  notNarrowed,
  notMixed: ({ label }) =>
    `Left out “${label}”: a shared comparison or the example is never mixed with other figures.`,
  wouldFillIn: ({ label }) =>
    `Left out “${label}”: it would fill in what the filter of a later input took out.`,
  noFigure: ({ label, reasons }) =>
    [`“${label}” gives no figure that can be compared.`, ...reasons].join(" "),
};
