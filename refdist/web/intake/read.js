// Reads whatever was given. Logs are handed back unread, since each host measures them in its own threads.

import { notice } from "../core/notice.js";
import { hasFigures } from "../core/reading.js";
import { readText } from "../paste/text.js";
import { identify } from "./sources.js";

/** @import { Coded } from "../core/notice.js" */
/** @import { Reading } from "../core/reading.js" */
/** @import { Filter, PickedFile } from "../core/records.js" */
/** @import { Catalog } from "../core/types.js" */
/** @import { Given, Source } from "./sources.js" */

/** @typedef {{catalog: Catalog, metric?: string, filter?: Filter}} Context As for `readText`. */

/**
 * One reading, or logs, and the kind of source that it came from.
 * @typedef {({kind: Exclude<Source["kind"], "logs">, reading: Reading} | {kind: "logs", files: PickedFile[]})
 *   & {file?: File, text?: string}} Part `file` and `text` are set if a text file gave it.
 */

/**
 * @param {Coded} problem
 * @returns {Reading}
 */
export const unread = (problem) => ({
  format: "unread",
  label: "Not read",
  findings: [],
  problems: [problem],
});

/**
 * @param {string} fragment
 * @param {Catalog} catalog
 * @returns {Promise<Reading>}
 */
export async function readLink(fragment, catalog) {
  const [{ fromFragment }, { readComparison }] = await Promise.all([
    import("../compare/link.js"),
    import("../compare/restore.js"),
  ]);
  const document = await fromFragment(fragment);
  if (!document) return unread(notice("damagedLink"));
  const reading = readComparison(document, catalog);
  return reading.format === "example" ? reading : { ...reading, label: "Shared comparison", shared: true };
}

/** @param {Part} part */
const isUnrecognised = (part) =>
  part.kind === "reports" && part.reading.format === "typed" && !hasFigures(part.reading);

/**
 * As a gateway's JSON array does, or the log of an agent that has no reader.
 * @param {Part} part
 * @param {string} text
 */
const mayListCalls = (part, text) => /token/i.test(text) && (isUnrecognised(part) || /^\s*\[/.test(text));

/**
 * @param {Source} source
 * @param {Context | Promise<Context>} awaited
 * @param {(given: Given, context: Context) => Promise<Part[]>} readPaste
 * @returns {Promise<Part[]>}
 */
async function readSource(source, awaited, readPaste) {
  const { kind } = source;
  if (kind === "logs") return [source];
  if (kind === "private") return [{ kind, reading: unread(source.problem) }];
  if (kind === "unreadable") return [{ kind, reading: unread(source.problem), file: source.picked?.file }];
  const context = await awaited;
  if (kind === "link") return [{ kind, reading: await readLink(source.fragment, context.catalog) }];
  if (kind === "reports") {
    const readings = await readText(source.text, { ...context, besideLog: source.besideLog });
    return readings.map((reading) => ({ kind, reading }));
  }
  const { text, picked, mayBeLog } = source;
  const parts = await readPaste({ text, name: picked.path }, context);
  // The readers of logs can say better what is wrong with a .jsonl file.
  if (mayBeLog && parts.every(isUnrecognised)) return [{ kind: "logs", files: [picked] }];
  const [first] = parts;
  if (parts.length === 1 && "reading" in first && !hasFigures(first.reading) && mayListCalls(first, text))
    first.reading.problems = [...(first.reading.problems ?? []), notice("tableWillDo")];
  return parts.map((part) => ({ ...part, text, file: picked.file }));
}

/**
 * @param {Given} given
 * @param {Context | Promise<Context>} context Logs do not wait for it.
 * @param {(given: Given, context: Context) => Promise<Part[]>} [readPaste] For the text of a file. The page
 *   reads a long one in a worker.
 * @returns {Promise<Part[]>} In the order in which they stand in it.
 */
export async function readGiven(given, context, readPaste = readGiven) {
  const parts = [];
  for (const source of await identify(given)) parts.push(...(await readSource(source, context, readPaste)));
  return parts;
}
