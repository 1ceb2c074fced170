// The Deno side of `refdist compare`: one line of JSON on stdin, one JSON answer on stdout.

import { answer } from "./answer.js";
import { write } from "./output.js";

const input = Deno.stdin.readable.getReader();
const decoder = new TextDecoder();
let text = "";
while (!text.endsWith("\n")) {
  const { done, value } = await input.read();
  if (done) break;
  text += decoder.decode(value, { stream: true });
}
// Python holds the input open after its line, so an end of input means that Python has died.
if (text.endsWith("\n")) input.read().then(() => Deno.exit());

// Python's None arrives as null, where the engine expects nothing.
const given = (/** @type {object} */ fields) =>
  Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== null && value !== false));
const request = /** @type {import("./answer.js").Request} */ (given(JSON.parse(text)));

write(Deno.stdout, `${JSON.stringify(await answer({ ...request, filter: given(request.filter ?? {}) }))}\n`);
Deno.exit();
