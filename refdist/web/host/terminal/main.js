// The Deno side of `refdist compare`: one JSON request on stdin, one JSON answer on stdout.

import { answer } from "./answer.js";
import { write } from "./output.js";

let text = "";
const decoder = new TextDecoder();
for await (const chunk of Deno.stdin.readable) text += decoder.decode(chunk, { stream: true });

// Python's None arrives as null, where the engine expects nothing.
const given = (/** @type {object} */ fields) =>
  Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== null && value !== false));
const request = /** @type {import("./answer.js").Request} */ (given(JSON.parse(text)));

write(Deno.stdout, `${JSON.stringify(await answer({ ...request, filter: given(request.filter ?? {}) }))}\n`);
Deno.exit();
