import description from "./agent.json" with { type: "json" };

const DATABASE_NAME = /(^|\/)opencode[^/]*\.db$/i;
const STORE_PATH = /(^|\/)(session|message|part)\/[^/]+\/(ses|msg|prt)_[^/]*\.json$/;
const STORED = /^\s*\{\s*"id":\s*"(ses_|(msg|prt)_[^{}]*"sessionID":\s*"ses_)/;
const EXPORTED = /\{\s*"info":\s*\{[\s\S]{0,2000}"(id|sessionID)":\s*"ses_/;

/** @param {string} head @param {string} path */
function ownsDocument(head, path) {
  if (DATABASE_NAME.test(path) || STORE_PATH.test(path)) return true;
  // Kilo Code's database derives from opencode's.
  if (head.startsWith("SQLite format 3"))
    return /^(part|session_message)$/m.test(head) && !/kilo[^/]*$/i.test(path);
  return STORED.test(head) || EXPORTED.test(head);
}

/** @type {import("../contract.js").Agent} */
export default {
  ...description,
  log: { ownsDocument, load: () => import("./log.js") },
  pasted: [
    {
      load: () => import("./stats.js"),
      claims: ({ sessions, tokens }) => typeof sessions === "number" && tokens?.cache !== undefined,
      marker:
        /COST & TOKENS|Avg Cost\/Day|[Cc]ache ?[Rr]ead ?\d\S{0,12}[ |]{0,4}[Cc]ache ?[Ww]rite|prompts? ?· ?\S{1,12} ?steps?/,
    },
  ],
};
