// Says what a paste or a pick of files is. The page and the terminal only supply the bytes.

import { notice } from "../core/notice.js";
import { MAX_TEXT_BYTES } from "../paste/limits.js";
import { splitOffLogs } from "./pasted-log.js";

/** @import { PickedFile } from "../core/records.js" */

/** @typedef {{text: string, name?: string} | {files: PickedFile[], folder?: boolean}} Given */

/**
 * Something that was given, once it is known what it is. `reports` is text with tools' reports or typed figures.
 * @typedef {import("./files.js").FileSource
 *   | {kind: "link", fragment: string}
 *   | {kind: "reports", text: string, besideLog?: boolean}} Source
 */

/** @param {string} text If it is one of this site's links, even wrapped by a mail program, its fragment. */
const fragmentIn = (text) =>
  /^<?(?:https?:\/\/[^\s#]*)?(#figures=[\w.\s-]*)>?$/.exec(text.trim())?.[1].replace(/\s/g, "");

/** @param {string} text */
function isTooLarge(text) {
  if (text.length * 3 <= MAX_TEXT_BYTES) return false;
  return text.length > MAX_TEXT_BYTES || new TextEncoder().encode(text).length > MAX_TEXT_BYTES;
}

/**
 * @param {Given} given
 * @returns {Promise<Source[]>} In the order in which they stand in it.
 */
export async function identify(given) {
  if ("files" in given) return (await import("./files.js")).identifyFiles(given.files, given.folder);
  const { text, name = "pasted" } = given;
  if (isTooLarge(text)) return [{ kind: "unreadable", problem: notice("textTooLarge") }];
  const fragment = fragmentIn(text);
  if (fragment) return [{ kind: "link", fragment }];
  const { logs, rest } = splitOffLogs(text);
  if (logs.length === 0) return [{ kind: "reports", text }];
  const files = logs.map((log) => ({ file: new File([log], name), path: name, recognised: true }));
  /** @type {Source[]} */
  const sources = [
    { kind: "logs", files },
    { kind: "reports", text: rest, besideLog: true },
  ];
  const endsWithLog = !rest.split("\n")[text.trimEnd().split("\n").length - 1]?.trim();
  return endsWithLog ? sources.reverse() : sources;
}
