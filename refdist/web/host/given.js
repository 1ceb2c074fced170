// What becomes of a link or a text file, on the page and in a terminal alike.

/** @import { Reading } from "../core/reading.js" */
/** @import { Catalog } from "../core/types.js" */
import { decodeText } from "../io/decode.js";
import { MAX_TEXT_BYTES } from "../paste/limits.js";

const ARCHIVE_NAME = /\.(gz|tgz|zip|xz|bz2|7z|tar)$/i;

/**
 * @param {string} problem
 * @returns {Reading}
 */
export const unread = (problem) => ({
  format: "unread",
  label: "Not read",
  figures: [],
  problems: [problem],
});

/** @param {string[]} names */
export const withheld = (names) =>
  unread(`Not opened, because such files hold credentials, settings or prompts: ${names.join(", ")}.`);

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
  if (!document)
    return unread("The link is damaged or cut short, so no figure was taken from it. Ask for it again.");
  const reading = readComparison(document, catalog);
  return reading.format === "example" ? reading : { ...reading, label: "Shared comparison", shared: true };
}

/**
 * @param {File} file
 * @returns {Promise<string | Reading>} Its text, or why there is none.
 */
export async function textOf(file) {
  if (file.size > MAX_TEXT_BYTES)
    return unread("The file is over the limit of 20 MB for text. Only logs may be larger.");
  if (ARCHIVE_NAME.test(file.name)) return unread("This is an archive. Unpack it first.");
  const bytes = await file.arrayBuffer().catch(() => undefined);
  if (!bytes) return unread("The file changed or moved before it was read. Give it again.");
  const text = await decodeText(new Blob([bytes]));
  return /\S/.test(text) ? text : unread("The file is empty.");
}
