// The page's handle on the workers that read and measure logs.

import { selectLogs } from "../measure/select.js";
import { startWorker } from "./start-worker.js";

/** @import { Row } from "../core/types.js" */
/** @import { RowRequest } from "../measure/reading.js" */
/** @import { Filter, PickedFile } from "../core/records.js" */
/** @import { Analysis } from "../measure/analyser.js" */
/** @import { Selection } from "../measure/select.js" */
/** @typedef {Selection & {rows: RowRequest[]}} Request */

/** Each worker costs memory, and the browser hands out the bytes from one thread. */
const MAX_WORKERS = 4;

/**
 * Starts reading at once. `onAnalysis` is called when that is done, and after each change of filter.
 * @param {PickedFile[]} files
 * @param {Row[]} rows
 * @param {object} options
 * @param {(percent: number) => void} options.onProgress
 * @param {(analysis: Analysis) => void} options.onAnalysis
 * @param {() => void} options.onFailure
 * @param {number} [options.workers]
 */
export function analyseLogs(files, rows, { onProgress, onAnalysis, onFailure, workers }) {
  const worker = startWorker("analysis-worker.js");
  let busy = true;
  /** @type {Filter | undefined} Chosen while the worker was busy. Only the latest matters. */
  let waiting;

  /** @param {Filter} filter */
  function setFilter(filter) {
    waiting = busy ? filter : undefined;
    if (!busy) worker.postMessage({ filter });
    busy = true;
  }

  /** Ends this worker and the readers under it, which frees all that was read. */
  function stop() {
    worker.onmessage = null;
    worker.onerror = null;
    worker.terminate();
  }

  worker.onmessage = ({ data }) => {
    if (!data.analysis) return onProgress(data.percent);
    busy = false;
    if (waiting) setFilter(waiting);
    else onAnalysis(data.analysis);
  };
  worker.onerror = () => {
    stop();
    onFailure();
  };

  const size = workers ?? Math.min(navigator.hardwareConcurrency || 2, MAX_WORKERS, files.length || 1);
  worker.postMessage({ workers: size });
  selectLogs(files).then((selection) => {
    const wanted = rows.map(({ id, metric, statistic, scope }) => ({ id, metric, statistic, scope }));
    worker.postMessage({ request: { ...selection, rows: wanted } });
  });
  return { setFilter, stop };
}
