// One of the pool's workers. Answers each file with its result, and reports progress on the way.

import { readFile } from "./read-file.js";

const PROGRESS_BYTES = 8e6;

addEventListener("message", async ({ data: picked }) => {
  let reported = 0;
  let unreported = 0;
  const result = await readFile(picked, (bytes) => {
    unreported += bytes;
    if (unreported < PROGRESS_BYTES) return;
    postMessage({ bytes: unreported });
    reported += unreported;
    unreported = 0;
  });
  postMessage({ bytes: picked.file.size - reported, result });
});
