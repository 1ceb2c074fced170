// Chooses which of the picked files to open. An agent's folder also holds credentials and a history
// of every prompt, and those are never read.

import { logIdOf, logTest, tidied, unpacked } from "./log-paths.js";

/** @import { PickedFile, Skipped } from "../core/records.js" */

/** What SQLite keeps beside a database: the write-ahead log, with its latest rows, and an index to that. */
export const BESIDE_DATABASE = /-(wal|shm)$/;

/** @param {string} path Equal for a file and its compressed twin. */
const twinKeyOf = (path) => logIdOf(path) || unpacked(path);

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
  const files = picked.map(tidied);
  const byPath = new Map(files.map(({ file, path }) => [path, file]));
  const isLog = logTest(files.map(({ path }) => path.replace(BESIDE_DATABASE, "")));
  const logs = new Set(files.filter((each) => !BESIDE_DATABASE.test(each.path) && isLog(each)));
  const anyPacked = [...logs].some(({ path }) => unpacked(path) !== path);
  const plain = Map.groupBy(
    anyPacked ? [...logs].filter(({ path }) => unpacked(path) === path) : [],
    ({ path }) => twinKeyOf(path),
  );
  const opened = new Set(Array.from(logs, ({ path }) => path));
  const seen = new Set();

  for (const each of files) {
    const { path } = each;
    const database = path.replace(/-wal$/, "");
    if (database !== path && opened.has(database)) continue;
    if (database !== path && !byPath.has(database) && isLog({ path: database }) && each.file.size) {
      yield { path, reason: "orphan" };
    } else if (!logs.has(each)) {
      yield { path, reason: "unopened" };
    } else if (unpacked(path) !== path && plain.get(twinKeyOf(path))?.some(({ file }) => file.size)) {
      yield { path, reason: "twin" };
    } else {
      const wal = byPath.get(`${path}-wal`);
      const entry = wal ? { ...each, wal } : each;
      const version = versionOf(entry);
      if (!seen.has(version)) yield entry;
      seen.add(version);
    }
  }
}
