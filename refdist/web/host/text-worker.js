// Reads long text off the main thread, so that the page stays responsive.

import { readGiven } from "../intake/read.js";

// A rejected promise would not reach the page's error handler.
addEventListener("message", ({ data }) =>
  readGiven(data.given, data.context)
    .then((parts) => postMessage(parts))
    .catch(reportError),
);
