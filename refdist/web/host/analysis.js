// The page's handle on the workers that read and measure logs. It alone decides which picks count, so
// that a cancelled pick stays out even if the worker had just finished it.

import { requestsOf } from "../measure/requests.js";
import { selectInSlices } from "./slices.js";
import { startWorker } from "./start-worker.js";

/** @import { Catalog } from "../core/types.js" */
/** @import { Filter, PickedFile } from "../core/records.js" */
/** @import { Analysis } from "../measure/analyser.js" */
/** @import { Answer, Order } from "./analysis-worker.js" */

/** Each worker costs memory, and the browser hands out the bytes from one thread. */
const WORKERS = Math.min(navigator.hardwareConcurrency || 2, 4);

/** @type {Worker | undefined} Started ahead of a pick, for the next `openLogs` to take. */
let spare;

/** Has the workers fetch their scripts while a person is still choosing files. */
export function prepareForLogs() {
  // The last one may have waited for hours, or failed while the network was down.
  spare?.terminate();
  spare = startWorker("analysis-worker.js");
  spare.onerror = () => {
    spare = undefined;
  };
  spare.postMessage(/** @satisfies {Order} */ ({ kind: "prepare", workers: WORKERS }));
}

/**
 * @param {Pick<Catalog, "rows" | "mappings">} catalog
 * @param {object} options
 * @param {(percent: number) => void} options.onProgress Over all the picks in progress.
 * @param {(analysis: Analysis, lastHadLogs: boolean) => void} options.onAnalysis When no pick or filter is
 *   waiting any more. `lastHadLogs` says whether the latest pick held any log.
 * @param {() => void} options.onFailure The picks in progress are dropped.
 * @param {number} [options.workers]
 */
export function openLogs(catalog, { onProgress, onAnalysis, onFailure, workers }) {
  const rows = requestsOf(catalog);
  /** @type {Worker | undefined} */
  let worker;
  /** @type {number[]} The picks that have been in an analysis. */
  let kept = [];
  /** @type {Set<number>} */
  const inProgress = new Set();
  /** @type {Filter} */
  let filter = {};
  let filterIsNew = false;
  /** @type {{id: number, filter: Filter} | undefined} The question whose answer is wanted. */
  let asked;
  let lastId = 0;

  /** @param {Order} order */
  const send = (order) => worker?.postMessage(order);

  function ask() {
    asked = { id: ++lastId, filter };
    send({ kind: "measure", ...asked, picks: [...kept, ...inProgress], rows });
  }

  /** @param {MessageEvent<Answer>} message */
  function receive({ data }) {
    if ("percent" in data) return inProgress.size && onProgress(data.percent);
    if ("outdated" in data) return kept.length && !asked && ask();
    if (data.id !== asked?.id) return;
    if (!data.analysis) return fail();
    // Of the filters chosen while the worker was busy, only the latest matters.
    if (asked.filter !== filter) return ask();
    kept.push(...inProgress);
    inProgress.clear();
    asked = undefined;
    filterIsNew = false;
    onAnalysis(data.analysis, Boolean(data.lastHadLogs));
  }

  function fail() {
    if (inProgress.size) cancel();
    else asked = undefined;
    onFailure();
  }

  function start() {
    const started = spare ?? startWorker("analysis-worker.js");
    spare = undefined;
    started.onmessage = receive;
    started.onerror = () => {
      stop();
      onFailure();
    };
    return started;
  }

  /** @param {PickedFile[]} files */
  function add(files) {
    worker ??= start();
    const pick = ++lastId;
    inProgress.add(pick);
    const size = workers ?? Math.min(WORKERS, files.length || 1);
    send({ kind: "expect", pick, workers: size });
    ask();
    selectInSlices(files, () => inProgress.has(pick))
      .then((selection) => selection && send({ kind: "read", pick, selection }))
      .catch(() => inProgress.has(pick) && fail());
  }

  /** Drops the picks in progress. No analysis follows, unless a filter was chosen meanwhile. */
  function cancel() {
    if (!inProgress.size) return;
    if (!kept.length) return stop();
    send({ kind: "drop", picks: [...inProgress] });
    inProgress.clear();
    asked = undefined;
    if (filterIsNew) ask();
  }

  /** @param {Filter} chosen */
  function setFilter(chosen) {
    filter = { ...chosen };
    filterIsNew = true;
    if (kept.length && !asked) ask();
  }

  /** Ends the worker and the readers under it, which frees all that was read. */
  function stop() {
    if (worker) Object.assign(worker, { onmessage: null, onerror: null }).terminate();
    worker = undefined;
    kept = [];
    inProgress.clear();
    asked = undefined;
  }

  return { add, cancel, setFilter, stop };
}
