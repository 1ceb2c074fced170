// Helps the main thread through the queue.

import { takeFrom } from "./queue.js";

addEventListener("message", async ({ data }) => {
  for await (const done of takeFrom(data)) postMessage(done);
});
