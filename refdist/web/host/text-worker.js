// Reads long text off the main thread, so that the page stays responsive.

import { readText } from "../paste/text.js";

addEventListener("message", async ({ data }) => postMessage(await readText(data.text, data.context)));
