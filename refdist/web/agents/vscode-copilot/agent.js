import { whole } from "../../io/wanted.js";
import description from "./agent.json" with { type: "json" };

/** @import { Entry } from "../../io/lines.js" */

/** @param {Entry} entry */
const isSpan = ({ sid, spanId, type }) => [sid, spanId, type].every((field) => typeof field === "string");

/** @param {Entry} entry */
const isJournalEntry = ({ kind, k, v }) =>
  kind === 0 ? Array.isArray(v?.requests) : [1, 2, 3].includes(kind) && Array.isArray(k);

/** @param {Entry} entry Older versions saved a chat as one object. */
const isChat = ({ requests, sessionId, responderUsername }) =>
  Array.isArray(requests) && typeof (sessionId ?? responderUsername) === "string";

/** @type {import("../contract.js").Agent} */
export default {
  ...description,
  log: {
    owns: (entry) => isSpan(entry) || isJournalEntry(entry) || isChat(entry),
    telltales: {
      ...whole("sid spanId type kind k sessionId responderUsername"),
      requests: {},
      v: { requests: {} },
    },
    load: () => import("./log.js"),
  },
  pasted: [],
};
