// Runs the pool, keeps the merged records and answers filters, so that none of it blocks the page.
// It gets {workers}, then {request}, then any number of {filter}.

import { Pool } from "./pool.js";

/** @import { Request } from "./analysis.js" */
/** @import { Analysis } from "../measure/analyser.js" */
/** @import { Filter } from "../core/records.js" */

/** @type {Pool} */
let pool;
/** @type {(filter: Filter) => Analysis} */
let analyse;
let shownPercent = 0;

/** @param {number} fraction */
function showProgress(fraction) {
  const percent = Math.floor(fraction * 100);
  if (percent > shownPercent) postMessage({ percent });
  shownPercent = percent;
}

/** @param {{workers?: number, request?: Request, filter?: Filter}} message */
async function answer({ workers, request, filter = {} }) {
  if (workers) {
    pool = new Pool(workers);
    return;
  }
  if (request) {
    // The modules for merging and measuring load while the files are being read.
    const [results, { analyser }] = await Promise.all([
      pool.readAll(request.open, showProgress),
      import("../measure/analyser.js"),
    ]);
    analyse = await analyser([...results, ...request.skipped], request.rows);
  }
  postMessage({ analysis: analyse(filter) });
}

// A rejected promise would not reach the page's error handler.
addEventListener("message", ({ data }) => answer(data).catch(reportError));
