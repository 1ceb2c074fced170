// The files to read, which several threads take in turn. Agents may be writing to them meanwhile.

/** @import { ReadFile, Skipped } from "../../core/records.js" */
/** @import { Stamp } from "./disk-file.js" */
import { readFile } from "../../measure/read-file.js";
import { DiskFile, stampOf } from "./disk-file.js";

/**
 * @typedef {{path: string, location: string, stamp: Stamp, hasWal: boolean}} Job
 * @typedef {{jobs: Job[], counters: Int32Array}} Queue The counters are in shared memory.
 */

const NEXT_JOB = 0;
export const KILOBYTES_READ = 1;
const LINES_NAME = /\.(jsonl|ndjson)$/i;
/** A log that has rested this long is not being written: if its last line is cut, that is damage. */
const AT_REST_MS = 10 * 60_000;
const TAIL_BYTES = 1 << 16;
const NEWLINE = 0x0a;
const DATABASE_TRIES = 3;

/** @param {DiskFile} file */
async function withoutUnfinishedLine(file) {
  let start = file.size;
  for (let found = -1; start > 0 && found < 0; ) {
    const from = Math.max(0, start - TAIL_BYTES);
    found = (await file.slice(from, start).bytes()).lastIndexOf(NEWLINE);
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
 * A checkpoint moves pages from the write-ahead log into the database, and a read that it overtook is void.
 * @param {Job} job
 * @returns {Promise<ReadFile | Skipped>}
 */
async function readLiveDatabase({ path, location }) {
  for (let tries = 0; tries < DATABASE_TRIES; tries += 1) {
    const [file, wal] = [location, `${location}-wal`].map((each) => new DiskFile(each, stampOf(each)));
    const result = await readFile(
      { path, file: file.asFile, wal: wal.size ? wal.asFile : undefined },
      () => {},
    );
    if (stampOf(location).lastModified === file.lastModified) return result;
  }
  return { path, reason: "changed" };
}

/**
 * @param {Job} job
 * @param {(bytes: number) => void} onProgress
 */
async function read(job, onProgress) {
  if (job.hasWal) return readLiveDatabase(job);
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
