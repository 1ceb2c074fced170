// Sorts picked files into logs, which are measured together, and texts, which are read one by one.

import { hasFigures } from "../core/reading.js";
import { isGzip, isZstd } from "../io/bytes.js";
import { decodeText } from "../io/decode.js";
import { isHomeContents, isPrivate, nameOf, tidied } from "../measure/log-paths.js";
import { ownerOfDocument } from "../measure/read-document.js";
import { BESIDE_DATABASE } from "../measure/select.js";
import { MAX_TEXT_BYTES } from "../paste/limits.js";
import { readText } from "../paste/text.js";

/** @import { Catalog } from "../core/types.js" */
/** @import { PickedFile } from "../core/records.js" */

const HEAD_BYTES = 256_000;
const MAX_TEXT_FILES = 50;
const LOG_NAME = /\.(jsonl|zst)$/i;
const PACKED_LOG_NAME = /\.(jsonl|ndjson)[^.]*\.gz$/i;

/**
 * Tools write .jsonl streams that are no logs, and people rename logs, so the start of the file decides.
 * @param {File} file
 * @param {Catalog} catalog
 */
async function holdsLog(file, catalog) {
  if (PACKED_LOG_NAME.test(file.name)) return true;
  const named = LOG_NAME.test(file.name);
  if (named && file.size > MAX_TEXT_BYTES) return true;
  try {
    const head = new Uint8Array(await file.slice(0, HEAD_BYTES).arrayBuffer());
    // Piped bytes have no extension to tell by.
    if (!file.name.includes(".") && (isZstd(head) || isGzip(head))) return true;
    const readings = await readText(await decodeText(new Blob([head])), { catalog });
    return (
      readings.some(({ format }) => format === "logs") ||
      (named && readings.every((each) => each.format === "typed" && !hasFigures(each)))
    );
  } catch {
    return named;
  }
}

/**
 * @param {PickedFile[]} picked
 * @param {boolean} folder
 * @param {Catalog} catalog
 * @returns {Promise<{logs: PickedFile[], texts: File[], unopened: string[]}>} Of a folder or an agent's
 *   home, `logs` is all of it: `openLogs` opens only the logs, and accounts for the rest. `unopened`
 *   names the private files among the loose ones.
 */
export async function sortPicked(picked, folder, catalog) {
  const files = picked.map(tidied);
  const isLoose = (/** @type {PickedFile} */ { path }) => nameOf(path) === path;
  const withheld = new Set(files.filter((each) => isLoose(each) && isPrivate(each.path)));
  const unopened = [...new Set(Array.from(withheld, ({ path }) => path))];
  if (withheld.size === files.length) return { logs: [], texts: [], unopened };
  if (folder || files.length > MAX_TEXT_FILES || isHomeContents(files.map(({ path }) => path)))
    return { logs: files, texts: [], unopened };

  const logs = [];
  const texts = [];
  for (const each of files.filter((file) => !withheld.has(file))) {
    if (!isLoose(each) || BESIDE_DATABASE.test(each.path)) logs.push(each);
    else if ((await ownerOfDocument(each)) || (await holdsLog(each.file, catalog)))
      logs.push({ ...each, recognised: true });
    else texts.push(each.file);
  }
  return { logs, texts, unopened };
}
