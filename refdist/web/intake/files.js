// Says what picked files are, by their paths and their first bytes.

import { notice } from "../core/notice.js";
import { isPacked, Unreadable } from "../io/bytes.js";
import { decodeText } from "../io/decode.js";
import { isHomeContents, isPrivate, nameOf, tidied } from "../measure/log-paths.js";
import { ownersOfFile } from "../measure/read-document.js";
import { BESIDE_DATABASE } from "../measure/select.js";
import { MAX_TEXT_BYTES } from "../paste/limits.js";
import { holdsLog, holdsReport } from "./pasted-log.js";

/** @import { Code, Coded } from "../core/notice.js" */
/** @import { PickedFile } from "../core/records.js" */

/**
 * A text file is a `paste`, which is identified in turn.
 * @typedef {{kind: "logs", files: PickedFile[]}
 *   | {kind: "paste", text: string, picked: PickedFile, mayBeLog: boolean}
 *   | {kind: "private", problem: Coded}
 *   | {kind: "unreadable", problem: Coded, picked?: PickedFile}} FileSource
 */

/** Enough for the mark of a compressed file, a database or UTF-16. */
const MARK_BYTES = 16;
const HEAD_BYTES = 256_000;
const MAX_PIPED_PASTE_BYTES = 1_000_000;
const MAX_TEXT_FILES = 50;
const LINES_NAME = /\.jsonl$/i;
const PACKED_LOG_NAME = /\.((jsonl|ndjson)[^.]*\.gz|zst)$/i;
const TAR_NAME = /\.(tgz|tar\.gz)$/i;
const ARCHIVE_NAME = /\.(gz|tgz|zip|xz|bz2|7z|tar)$/i;

/** @param {PickedFile} picked */
const isLoose = ({ path }) => nameOf(path) === path;

/**
 * Tools write .jsonl streams that are no logs, and people rename logs, so the start of the file decides.
 * @param {PickedFile} picked
 */
async function isLog(picked) {
  const { file, path } = picked;
  const start = new Uint8Array(await file.slice(0, MARK_BYTES).arrayBuffer());
  if (isPacked(start))
    return !ARCHIVE_NAME.test(path) || (!TAR_NAME.test(path) && (await ownersOfFile(picked)).length > 0);
  // A pipe arrives as a file with no extension. Short text in it is a paste, with perhaps figures around a log.
  if (!path.includes(".") && file.size < MAX_PIPED_PASTE_BYTES && !start.includes(0)) return false;
  if ((await ownersOfFile(picked)).length) return true;
  const text = await decodeText(file.slice(0, HEAD_BYTES));
  if (holdsLog(text)) return true;
  if (!LINES_NAME.test(path)) return false;
  return file.size > MAX_TEXT_BYTES || (file.size > HEAD_BYTES ? !holdsReport(text) : !text.trim());
}

/**
 * @param {PickedFile} picked
 * @returns {Promise<FileSource | PickedFile>} A log stays as it is, to be measured with the others.
 */
async function identifyFile(picked) {
  const { file, path } = picked;
  if (!isLoose(picked) || BESIDE_DATABASE.test(path)) return picked;
  const refused = (/** @type {Code} */ code) =>
    /** @type {const} */ ({ kind: "unreadable", problem: notice(code), picked });
  try {
    if (PACKED_LOG_NAME.test(path) || (await isLog(picked))) return { ...picked, recognised: true };
    if (file.size > MAX_TEXT_BYTES) return refused("fileTooLarge");
    if (ARCHIVE_NAME.test(path)) return refused("archive");
    const text = await decodeText(file);
    if (!text.trim()) return refused("emptyInput");
    return { kind: "paste", text, picked, mayBeLog: LINES_NAME.test(path) };
  } catch (error) {
    if (!(error instanceof Unreadable || error instanceof DOMException)) throw error;
    if (LINES_NAME.test(path)) return picked;
    return refused(error instanceof Unreadable && error.reason !== "changed" ? "fileClosed" : "fileChanged");
  }
}

/**
 * @param {PickedFile[]} picked
 * @param {boolean} [folder]
 * @returns {Promise<FileSource[]>} A folder or an agent's home is `logs` as a whole: `selectLogs` opens only
 *   the logs in it, and accounts for the rest.
 */
export async function identifyFiles(picked, folder) {
  const files = picked.map(tidied);
  const isShut = (/** @type {PickedFile} */ each) => isLoose(each) && isPrivate(each.path);
  const open = files.filter((each) => !isShut(each));
  const names = [...new Set(files.filter(isShut).map(({ path }) => path))];
  const inHome = open.length > 0 && isHomeContents(files.map(({ path }) => path));
  /** @type {FileSource[]} */
  const sources = names.length
    ? [{ kind: "private", problem: notice("privateFiles", { names, inHome }) }]
    : [];
  if (names.length && open.length === 0) return sources;
  if (folder || files.length > MAX_TEXT_FILES || inHome) return [...sources, { kind: "logs", files }];

  const logs = [];
  for (const each of open) {
    const found = await identifyFile(each);
    if ("kind" in found) sources.push(found);
    else logs.push(found);
  }
  return logs.length || sources.length === 0 ? [...sources, { kind: "logs", files: logs }] : sources;
}
