// Shares files out among workers.

/** @import { PickedFile, ReadFile, Skipped } from "./records.js" */

/** While one file is being opened, the worker has another to parse. */
const FILES_PER_WORKER = 2;

export class Pool {
  /** @type {Worker[]} */
  #workers;

  /**
   * The workers start loading at once, ahead of the files. An error in one is passed on to the page.
   * @param {number} size
   */
  constructor(size) {
    const script = new URL("./reader-worker.js", import.meta.url);
    this.#workers = Array.from({ length: size }, () => new Worker(script, { type: "module" }));
    for (const worker of this.#workers) {
      worker.onerror = () => reportError(new Error("A worker that reads logs failed."));
    }
  }

  /**
   * Ends the workers when it is done.
   * @param {PickedFile[]} files
   * @param {(fraction: number) => void} onProgress
   * @returns {Promise<(ReadFile | Skipped)[]>} In no particular order.
   */
  async readAll(files, onProgress) {
    // Taken from the end, largest first, so that the workers finish together.
    const queue = files.toSorted((a, b) => a.file.size - b.file.size);
    const total = files.reduce((sum, { file }) => sum + file.size, 0);
    /** @type {(ReadFile | Skipped)[]} */
    const results = [];
    let done = 0;

    await new Promise((finish) => {
      /** @param {Worker} worker */
      function feed(worker) {
        if (queue.length) worker.postMessage(queue.pop());
        else if (results.length === files.length) finish(undefined);
      }
      for (const worker of this.#workers) {
        worker.onmessage = ({ data: { bytes, result } }) => {
          done += bytes;
          onProgress(total ? done / total : 1);
          if (!result) return;
          results.push(result);
          feed(worker);
        };
      }
      for (let round = 0; round < FILES_PER_WORKER; round += 1) this.#workers.forEach(feed);
    });
    for (const worker of this.#workers) worker.terminate();
    return results;
  }
}
