// The files to read, which several threads take in turn. Agents may be writing to them meanwhile.

/** @import { ReadFile, Skipped } from "../../core/records.js" */
/** @import { Stamp } from "./disk-file.js" */
import { readFile } from "../../measure/read-file.js";
import { DiskFile } from "./disk-file.js";

/**
 * @typedef {{path: string, location: string, stamp: Stamp, wal?: string}} Job `wal` is where a
 *   database's write-ahead log is.
 * @typedef {{jobs: Job[], counters: Int32Array}} Queue The counters are in shared memory.
 */

const NEXT_JOB = 0;
export const KILOBYTES_READ = 1;
const LINES_NAME = /\.(jsonl|ndjson)$/i;
/** An agent may be halfway through a log's last line. After this long without a write, a cut line is damage. */
const AT_REST_MS = 10 * 60_000;
const TAIL_BYTES = 1 << 16;
const LINE_ENDS = [0x0a, 0x0d];
const DATABASE_TRIES = 6;
const WAL_HEADER_BYTES = 32;

/** @param {DiskFile} file */
async function withoutUnfinishedLine(file) {
  let start = file.size;
  for (let found = -1; start > 0 && found < 0; ) {
    const from = Math.max(0, start - TAIL_BYTES);
    found = (await file.slice(from, start).bytes()).findLastIndex((byte) => LINE_ENDS.includes(byte));
    start = from + found + 1;
  }
  if (!/^\{("|$)/.test(await file.slice(start, start + 2).text())) return file;
  try {
    JSON.parse(await file.slice(start).text());
    return file;
  } catch {
    return file.slice(0, start);
  }
}

/**
 * Changes when SQLite overwrites what may have been read already: a checkpoint writes to the database,
 * and the next commit starts the write-ahead log again, under a new header. Other commits only append.
 * @param {DiskFile[]} files
 */
async function databaseVersion([database, wal]) {
  const header = await wal
    .slice(0, WAL_HEADER_BYTES)
    .bytes()
    .catch(() => []);
  return `${database.size} ${database.lastModified} ${header}`;
}

/**
 * Reads again if the agent overwrote a part meanwhile, since old and new pages do not fit together.
 * @param {Job} job
 * @returns {Promise<ReadFile | Skipped>}
 */
async function readLiveDatabase({ path, location, wal: walLocation = `${location}-wal` }) {
  const current = () => [location, walLocation].map((each) => new DiskFile(each));
  for (let tries = 0; tries < DATABASE_TRIES; tries += 1) {
    const before = await databaseVersion(current());
    const [file, wal] = current();
    const result = await readFile(
      { path, file: file.asFile, wal: wal.size ? wal.asFile : undefined },
      () => {},
    );
    if ((await databaseVersion(current())) === before) return result;
  }
  return { path, reason: "changed" };
}

/**
 * @param {Job} job
 * @param {(bytes: number) => void} onProgress
 */
async function read(job, onProgress) {
  if (job.wal || job.path.endsWith(".db")) return readLiveDatabase(job);
  const whole = new DiskFile(job.location, job.stamp);
  const mayGrow = LINES_NAME.test(job.path) && Date.now() - whole.lastModified < AT_REST_MS;
  const file = mayGrow ? await withoutUnfinishedLine(whole).catch(() => whole) : whole;
  return readFile({ path: job.path, file: file.asFile }, onProgress);
}

/**
 * @param {Queue} queue
 * @param {() => void} [onProgress]
 * @returns {AsyncGenerator<[at: number, result: ReadFile | Skipped], void>}
 */
export async function* takeFrom({ jobs, counters }, onProgress) {
  for (;;) {
    const at = Atomics.add(counters, NEXT_JOB, 1);
    if (at >= jobs.length) return;
    let remaining = jobs[at].stamp.size;
    /** @param {number} bytes A file may be started twice, or unpack to more than its size. */
    const advance = (bytes) => {
      Atomics.add(counters, KILOBYTES_READ, Math.round(Math.min(bytes, remaining) / 1000));
      remaining = Math.max(0, remaining - bytes);
      onProgress?.();
    };
    yield [at, await read(jobs[at], advance)];
    advance(remaining);
  }
}
