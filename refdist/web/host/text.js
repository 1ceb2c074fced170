// The page's handle on the worker that reads long text.

import { startWorker } from "./start-worker.js";

/** @import { Catalog } from "../core/types.js" */
/** @import { Reading } from "../core/reading.js" */

/**
 * @param {string} text
 * @param {{catalog: Catalog, metric?: string}} context
 * @param {AbortSignal} [signal] Ends the worker, and rejects with the signal's reason.
 * @returns {Promise<Reading[]>}
 */
export async function readInWorker(text, context, signal) {
  signal?.throwIfAborted();
  const worker = startWorker("text-worker.js");
  try {
    return await new Promise((resolve, reject) => {
      signal?.addEventListener("abort", () => reject(signal.reason));
      worker.onmessage = ({ data }) => resolve(data);
      worker.onerror = () => reject(new Error("the reader did not start, or stopped"));
      worker.postMessage({ text, context });
    });
  } finally {
    worker.terminate();
  }
}
