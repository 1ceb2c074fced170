// The Deno side of `refdist compare`. On stdin come two lines of JSON: the request, and the published
// figures once Python has loaded them. One JSON answer goes to stdout.

import { answer } from "./answer.js";
import { write } from "./output.js";

const input = Deno.stdin.readable.getReader();
const decoder = new TextDecoder();
let text = "";

/** @param {object} fields Python's None arrives as null, where the engine expects nothing. */
const given = (fields) =>
  Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== null && value !== false));

/** @returns {Promise<any>} Python holds the input open, so an end of input means that Python has died. */
async function nextLine() {
  while (!text.includes("\n")) {
    const { done, value } = await input.read();
    if (done) Deno.exit();
    text += decoder.decode(value, { stream: true });
  }
  const [line] = text.split("\n", 1);
  text = text.slice(line.length + 1);
  return given(JSON.parse(line));
}

const request = await nextLine();
const published = nextLine();
published.then(nextLine);

const answered = await answer({ ...request, filter: given(request.filter ?? {}) }, published);
write(Deno.stdout, `${JSON.stringify(answered)}\n`);
Deno.exit();
