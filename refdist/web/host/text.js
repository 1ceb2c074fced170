// The page's handle on the worker that reads long text.

import { startWorker } from "./start-worker.js";

/** @import { Context, Part } from "../intake/read.js" */
/** @import { Given } from "../intake/sources.js" */

/**
 * @param {Given} given
 * @param {Context} context
 * @param {AbortSignal} [signal] Ends the worker, and rejects with the signal's reason.
 * @returns {Promise<Part[]>}
 */
export async function readInWorker(given, context, signal) {
  signal?.throwIfAborted();
  const worker = startWorker("text-worker.js");
  try {
    return await new Promise((resolve, reject) => {
      signal?.addEventListener("abort", () => reject(signal.reason));
      worker.onmessage = ({ data }) => resolve(data);
      worker.onerror = () => reject(new Error("the reader did not start, or stopped"));
      worker.postMessage({ given, context });
    });
  } finally {
    worker.terminate();
  }
}
