// Reads each pick through a pool, keeps what was read, and answers filters, so that none of it blocks
// the page. A pick is announced with "expect", and its files follow with "read".

import { Pool } from "./pool.js";

/** @import { PriceList } from "../core/prices.js" */
/** @import { Analysis } from "../measure/analyser.js" */
/** @import { RowRequest } from "../measure/requests.js" */
/** @import { Filter, ReadFile, Skipped } from "../core/records.js" */
/** @import { Selection } from "./slices.js" */

/**
 * @typedef {{kind: "measure", id: number, picks: number[], rows: RowRequest[], filter: Filter}} Question
 * @typedef {Question
 *   | {kind: "prepare", workers: number}
 *   | {kind: "expect", pick: number, workers: number}
 *   | {kind: "read", pick: number, selection: Selection}
 *   | {kind: "drop", picks: number[]}} Order
 * @typedef {{percent: number} | {outdated: true} | {id: number, analysis?: Analysis, lastHadLogs?: boolean}} Answer Without an analysis, it failed.
 *   The last answer is `outdated` when the price list comes after it.
 */

/** @type {Map<number, LogPick>} */
const picks = new Map();
/** @type {{picks: string, prices?: PriceList, lastHadLogs: boolean, analyse: (filter: Filter) => Analysis} | undefined} */
let merged;
let latestQuestion = 0;
/** @type {Pool | undefined} Started ahead of the first pick. */
let sparePool;
/** In bytes, since the last time that nothing was being read. */
const progress = { done: 0, total: 0, percent: 0 };

/** @param {number} bytes */
function advance(bytes) {
  progress.done += bytes;
  const percent = Math.floor((100 * progress.done) / progress.total);
  if (percent > progress.percent) postMessage({ percent });
  progress.percent = Math.max(percent || 0, progress.percent);
}

class LogPick {
  /** @type {Map<string, ReadFile>} By version. */
  read = new Map();
  isReading = true;
  /** @type {PromiseWithResolvers<Selection>} */
  selection = Promise.withResolvers();

  /** @param {number} workers */
  constructor(workers) {
    this.pool = sparePool ?? new Pool(workers);
    sparePool = undefined;
    /** Resolves to undefined if a reader failed. */
    this.results = this.selection.promise
      .then((files) => this.#readNew(files))
      .catch(() => undefined)
      .finally(() => {
        this.isReading = false;
        this.pool.close();
      });
  }

  /**
   * @param {Selection} selection
   * @returns {Promise<(ReadFile | Skipped)[]>}
   */
  async #readNew({ open, skipped }) {
    const known = new Map([...picks.values()].flatMap(({ read }) => [...read]));
    const unread = open.filter((file) => !known.has(file.version));
    progress.total += unread.reduce((sum, { file }) => sum + file.size, 0);
    const fresh = await this.pool.readAll(unread, advance);
    for (const file of unread) {
      const result = fresh.get(file);
      if (result && "threads" in result) this.read.set(file.version, result);
    }
    return [...open.flatMap((file) => known.get(file.version) ?? fresh.get(file) ?? []), ...skipped];
  }
}

/** @type {PriceList | undefined} Without it, all but cost is still measured. */
let prices;
/** @type {Promise<void> | undefined} */
let pricesLoading;

async function loadPrices() {
  prices ??= await fetch(new URL("../prices.json", import.meta.url))
    .then((response) => (response.ok ? response.json() : undefined))
    .catch(() => undefined);
  pricesLoading = undefined;
}

/** The agents' modules are then in the browser's cache for the pool too. */
async function fetchAhead() {
  const { LOGGING_AGENTS } = await import("../agents/lookup.js");
  await Promise.all([
    import("../measure/analyser.js"),
    loadPrices(),
    ...LOGGING_AGENTS.map(({ log }) => log.load()),
  ]);
}

/** @param {Question} question */
async function measure({ id, picks: wanted, rows, filter }) {
  latestQuestion = id;
  if (merged?.picks !== wanted.join() || merged.prices !== prices) {
    // The prices and the modules for merging and measuring load while the files are being read. Nothing waits for the prices.
    pricesLoading ??= loadPrices();
    const [{ analyser }, ...results] = await Promise.all([
      import("../measure/analyser.js"),
      ...wanted.map((pick) => picks.get(pick)?.results),
    ]);
    if (id !== latestQuestion) return;
    if (!results.every((each) => each !== undefined)) return postMessage({ id });
    const used = prices;
    const analyse = await analyser(results, rows, used);
    if (id !== latestQuestion) return;
    const lastHadLogs = Boolean(results.at(-1)?.some((file) => "threads" in file));
    merged = { picks: wanted.join(), prices: used, lastHadLogs, analyse };
  }
  postMessage({ id, analysis: merged.analyse(filter), lastHadLogs: merged.lastHadLogs });
  await pricesLoading;
  if (merged.prices !== prices) postMessage({ outdated: true });
}

/** @param {MessageEvent<Order>} message */
function obey({ data: order }) {
  if (order.kind === "prepare") {
    sparePool = new Pool(order.workers);
    // What is missing is reported when a pick needs it.
    fetchAhead().catch(() => {});
  } else if (order.kind === "expect") {
    const isIdle = ![...picks.values()].some(({ isReading }) => isReading);
    if (isIdle) Object.assign(progress, { done: 0, total: 0, percent: 0 });
    picks.set(order.pick, new LogPick(order.workers));
  } else if (order.kind === "read") {
    picks.get(order.pick)?.selection.resolve(order.selection);
  } else if (order.kind === "drop") {
    for (const pick of order.picks) {
      picks.get(pick)?.pool.close();
      picks.delete(pick);
    }
  } else {
    measure(order).catch(() => postMessage({ id: order.id }));
  }
}

addEventListener("message", obey);
