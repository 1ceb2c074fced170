// One of the pool's workers. Answers each batch with its results, and reports progress on the way.

import { readBatch } from "../measure/read-batch.js";

/** @import { PickedFile } from "../core/records.js" */

const PROGRESS_BYTES = 8e6;

/** @param {{id: number, batch: PickedFile[]}} order */
async function answer({ id, batch }) {
  let remaining = batch.reduce((sum, { file }) => sum + file.size, 0);
  let unreported = 0;
  const results = await readBatch(batch, (bytes) => {
    unreported += bytes;
    if (unreported < PROGRESS_BYTES) return;
    postMessage({ bytes: unreported });
    remaining -= unreported;
    unreported = 0;
  });
  postMessage({ id, bytes: remaining, results });
}

addEventListener("message", ({ data }) => answer(data).catch(reportError));
