// One pick of logs while it is read and measured. It holds state only; view/log-panel.js draws it.

import { analyseLogs } from "../host/analysis.js";

/** @import { Analysis } from "../measure/analyser.js" */
/** @import { Filter, PickedFile } from "../core/records.js" */
/** @import { Catalog } from "../core/types.js" */
/** @import { Reading } from "../core/reading.js" */

/** @type {Reading} */
const FAILED = {
  format: "logs",
  label: "Agent logs",
  figures: [],
  problems: [
    "The logs could not be measured: the browser stopped or refused the background workers that read them. Reload the page and try again, with fewer files if there were very many.",
  ],
};

/** Fires "progress" while it reads. */
export class LogRun extends EventTarget {
  /** @type {"reading" | "measured" | "failed" | "cancelled"} */
  state = "reading";
  working = true;
  percent = 0;
  /** @type {Analysis | undefined} */
  analysis;
  #workers;
  #onChange;

  /**
   * @param {PickedFile[]} files
   * @param {Catalog} catalog
   * @param {(run: LogRun) => void} onChange
   */
  constructor(files, catalog, onChange) {
    super();
    this.#onChange = onChange;
    this.#workers = analyseLogs(files, catalog.rows, {
      onProgress: (percent) => {
        this.percent = percent;
        this.dispatchEvent(new Event("progress"));
      },
      onAnalysis: (analysis) => this.#settle("measured", analysis),
      onFailure: () => this.#settle("failed"),
    });
  }

  get reading() {
    return this.state === "failed" ? FAILED : this.analysis?.reading;
  }

  /** @param {Filter} filter */
  setFilter(filter) {
    this.#workers.setFilter(filter);
    this.working = true;
    this.#onChange(this);
  }

  cancel() {
    this.stop();
    this.#settle("cancelled");
  }

  stop() {
    this.#workers.stop();
  }

  /**
   * @param {LogRun["state"]} state
   * @param {Analysis} [analysis]
   */
  #settle(state, analysis) {
    Object.assign(this, { state, analysis, working: false });
    this.#onChange(this);
  }
}
