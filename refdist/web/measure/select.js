// Chooses which of the picked files to open. An agent's folder also holds credentials and a history
// of every prompt, and those are never read.

import { logTest, nameOf, tidied } from "./log-paths.js";

/** @import { PickedFile, Skipped } from "../core/records.js" */

/** What SQLite adds to a database's name for its write-ahead log. */
const WAL = "-wal";

/**
 * Two files that agree in this are taken to hold the same.
 * @param {PickedFile} picked
 */
export const versionOf = ({ file, path, wal }) =>
  `${file.size} ${file.lastModified} ${wal?.size} ${wal?.lastModified} ${path}`;

/**
 * @param {PickedFile[]} picked
 * @returns {Generator<PickedFile | Skipped>} Each file once: to be opened, or why not.
 */
export function* selectLogs(picked) {
  const byPath = new Map(picked.map(tidied).map(({ file, path }) => [path, file]));
  const files = picked
    .map(tidied)
    .filter(({ path }) => !(path.endsWith(WAL) && byPath.has(path.slice(0, -WAL.length))))
    .map((each) => (byPath.has(each.path + WAL) ? { ...each, wal: byPath.get(each.path + WAL) } : each));
  const logs = new Set(files.filter(logTest(files.map(({ path }) => path))));
  const byName = new Map(Array.from(logs, ({ file, path }) => [nameOf(path), file]));
  const seen = new Set();

  for (const entry of files) {
    const { path } = entry;
    if (!logs.has(entry)) {
      yield { path, reason: "unopened" };
    } else if (path.endsWith(".zst") && byName.get(nameOf(path).slice(0, -".zst".length))?.size) {
      yield { path, reason: "twin" };
    } else if (!seen.has(versionOf(entry))) {
      seen.add(versionOf(entry));
      yield entry;
    }
  }
}
