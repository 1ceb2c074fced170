// Reads long text off the main thread, so that the page stays responsive.

import { readText } from "../paste/text.js";

// A rejected promise would not reach the page's error handler.
addEventListener("message", ({ data }) =>
  readText(data.text, data.context)
    .then((readings) => postMessage(readings))
    .catch(reportError),
);
