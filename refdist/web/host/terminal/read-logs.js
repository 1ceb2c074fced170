// Reads picks of logs in this thread and, if they are large, in others too.

/** @import { PickedFile, ReadFile, Skipped } from "../../core/records.js" */
/** @import { ProgressLine } from "./output.js" */
/** @import { Job } from "./queue.js" */
import { readFile } from "../../measure/read-file.js";
import { selectLogs } from "../../measure/select.js";
import { DiskFile } from "./disk-file.js";
import { pause } from "./pause.js";
import { KILOBYTES_READ, takeFrom } from "./queue.js";

/** @typedef {ReadFile | Skipped} Result */

const MAX_THREADS = 4;
/** A smaller share would be finished before its thread had started and warmed up. */
const BYTES_PER_THREAD = 30e6;

/**
 * @param {Job[]} jobs
 * @param {ProgressLine} [progress]
 * @returns {Promise<Result[]>} In the same order.
 */
async function readJobs(jobs, progress) {
  const total = jobs.reduce((sum, { stamp }) => sum + stamp.size, 0);
  const queue = { jobs, counters: new Int32Array(new SharedArrayBuffer(8)) };
  const report = () => progress?.show(1000 * Atomics.load(queue.counters, KILOBYTES_READ), total);
  /** @type {Result[]} */
  const results = new Array(jobs.length);
  let missing = jobs.length;
  /** @param {[number, Result]} done */
  function keep([at, result]) {
    results[at] = result;
    missing -= 1;
  }

  const threads = Math.min(
    navigator.hardwareConcurrency,
    MAX_THREADS,
    jobs.length,
    1 + total / BYTES_PER_THREAD,
  );
  // An error in one of them ends the process.
  const helpers = Array.from({ length: threads - 1 }, () => {
    const helper = new Worker(new URL("reader-thread.js", import.meta.url), { type: "module" });
    helper.onmessage = ({ data }) => keep(data);
    helper.postMessage(queue);
    return helper;
  });
  for await (const done of takeFrom(queue, report)) keep(done);
  for (; missing; report()) await pause();
  for (const helper of helpers) helper.terminate();
  return results;
}

/**
 * @param {PickedFile[][]} picks
 * @param {ProgressLine} [progress]
 * @returns {Promise<Result[][]>}
 */
export async function readLogs(picks, progress) {
  const selections = picks.map((pick) => [...selectLogs(pick)]);
  const onDisk = selections.flat().flatMap((entry) => {
    if (!("file" in entry && entry.file instanceof DiskFile)) return [];
    const { location, stamp } = entry.file;
    const wal = entry.wal instanceof DiskFile ? entry.wal.location : undefined;
    return { entry, job: { path: entry.path, location, stamp, wal } };
  });
  // Largest first, so that the threads finish together.
  onDisk.sort((a, b) => b.job.stamp.size - a.job.stamp.size);
  const read = await readJobs(
    onDisk.map(({ job }) => job),
    progress,
  );
  const results = new Map(onDisk.map(({ entry }, at) => [entry, read[at]]));
  return Array.fromAsync(selections, (entries) =>
    Array.fromAsync(entries, (entry) =>
      "reason" in entry ? entry : (results.get(entry) ?? readFile(entry, () => {})),
    ),
  );
}
