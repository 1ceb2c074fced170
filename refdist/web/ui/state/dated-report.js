// A report that has dates. To filter it is to read its text again.

/** @import { Reading } from "../../core/reading.js" */
/** @import { Filter } from "../../core/records.js" */

export class DatedReport {
  /** @type {Filter} */
  filter = {};
  working = false;
  #read;
  #onRead;

  /**
   * @param {Reading["extent"]} extent
   * @param {(filter: Filter) => Promise<Reading>} read
   * @param {(reading: Reading) => void} onRead
   */
  constructor(extent, read, onRead) {
    this.extent = extent;
    this.#read = read;
    this.#onRead = onRead;
  }

  /** @param {Filter} filter */
  async setFilter(filter) {
    this.filter = filter;
    this.working = true;
    const reading = await this.#read(filter);
    if (filter !== this.filter) return;
    this.working = false;
    this.#onRead(reading);
  }
}
