// The reader's logs while they are read and measured. It holds state only; the views draw it.

import { notice } from "../../core/notice.js";
import { openLogs } from "../../host/analysis.js";
import { tidied } from "../../measure/log-paths.js";

/** @import { Reading } from "../../core/reading.js" */
/** @import { Filter, PickedFile } from "../../core/records.js" */
/** @import { Catalog } from "../../core/types.js" */
/** @import { Analysis } from "../../measure/analyser.js" */

/** @type {Reading} */
const NOT_MEASURED = { format: "logs", label: "Agent logs", findings: [] };

export class LogRun {
  /** @type {"reading" | "filtering" | "idle" | "failed"} */
  state = "idle";
  /** @type {Analysis | undefined} */
  analysis;
  /** @type {Filter} */
  filter = {};
  percent = 0;
  /** Set by whichever view shows the progress. */
  onProgress = () => {};
  #lastHadLogs = true;
  /** @type {PickedFile[]} */
  #picked = [];
  #workers;
  #onChange;

  /**
   * @param {Catalog} catalog
   * @param {() => void} onChange
   */
  constructor(catalog, onChange) {
    this.#onChange = onChange;
    this.#workers = openLogs(catalog, {
      onProgress: (percent) => {
        this.percent = percent;
        this.onProgress();
      },
      onAnalysis: (analysis, lastHadLogs) => {
        this.#lastHadLogs = lastHadLogs;
        this.analysis = analysis;
        this.#enter("idle");
      },
      onFailure: () => this.#enter("failed"),
    });
  }

  get working() {
    return this.state === "reading" || this.state === "filtering";
  }

  get extent() {
    const extent = this.analysis?.extent;
    return extent?.agents.length && this.state !== "failed" ? extent : undefined;
  }

  /** Whether the latest pick held no log, or all of them together no call. */
  get foundNothing() {
    return (
      Boolean(this.analysis) &&
      this.state !== "reading" &&
      !(this.#lastHadLogs && this.analysis?.extent.agents.length)
    );
  }

  /** What was measured before a failure still stands. */
  get reading() {
    const measured = this.analysis?.reading;
    return this.state === "failed"
      ? { ...(measured ?? NOT_MEASURED), problems: [notice("workersFailed")] }
      : measured;
  }

  /** @param {PickedFile[]} files */
  add(files) {
    this.percent = 0;
    this.#picked = this.#picked.concat(files);
    this.#workers.add(files);
    this.#enter("reading");
  }

  /**
   * Reads again the tables whose counts left this open.
   * @param {boolean} inputHoldsCache
   */
  answer(inputHoldsCache) {
    const open = new Set(this.analysis?.report.undecided);
    const files = this.#picked.map(tidied).filter(({ path }) => open.has(path));
    this.#picked = this.#picked.filter((each) => !open.has(tidied(each).path));
    this.add(files.map((each) => ({ ...each, inputHoldsCache })));
  }

  /** @param {Filter} filter */
  setFilter(filter) {
    this.filter = filter;
    this.#workers.setFilter(filter);
    if (this.state !== "reading") this.#enter("filtering");
  }

  /** Drops the pick that is being read, and keeps the earlier ones. */
  cancel() {
    this.#workers.cancel();
    this.#enter("idle");
    // A filter chosen meanwhile has not been applied yet.
    if (this.analysis) this.setFilter(this.filter);
  }

  stop() {
    this.#workers.stop();
  }

  /** @param {LogRun["state"]} state */
  #enter(state) {
    this.state = state;
    this.#onChange();
  }
}
