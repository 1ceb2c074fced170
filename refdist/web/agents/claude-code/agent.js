import { isObject } from "../../io/json.js";
import { TEXT_ENDS, whole } from "../../io/wanted.js";
import { CONTEXT_MARKER } from "../context-marker.js";
import description from "./agent.json" with { type: "json" };

/** @import { Entry } from "../../io/lines.js" */

const BOOKKEEPING = new Set([
  "file-history-snapshot",
  "queue-operation",
  "api-request-shape",
  "api-request-blob",
]);

/** @param {Entry} entry */
const owns = ({ type, parentUuid, leafUuid }) =>
  (typeof type === "string" && parentUuid !== undefined) ||
  (type === "summary" && leafUuid !== undefined) ||
  BOOKKEEPING.has(type);

/** @param {Entry} entry Titles, modes and the like have no parent, and nor do messages in a trimmed log. */
const adopts = ({ type, sessionId, message }) =>
  (typeof type === "string" && typeof sessionId === "string") ||
  ((type === "user" || type === "assistant") && message?.content !== undefined) ||
  (type === "assistant" && message?.usage !== undefined);

/** @type {import("../contract.js").Agent} */
export default {
  ...description,
  log: {
    owns,
    adopts,
    telltales: { ...whole("type sessionId parentUuid leafUuid"), message: { content: TEXT_ENDS, usage: {} } },
    load: () => import("./log.js"),
  },
  pasted: [
    {
      load: () => import("./result.js"),
      claims: (document) =>
        !("sessionId" in document || (document._audit_timestamp && document.message)) &&
        (isObject(document.modelUsage) ||
          (document.type === "result" && "usage" in document) ||
          (typeof document.type === "string" && document.type !== "init" && "session_id" in document)),
    },
    { load: () => import("./context.js"), marker: CONTEXT_MARKER },
    {
      load: () => import("./summary.js"),
      marker: /\d[kmb]? ?input, ?\d|Total duration \(API\)|Prompt cache \(main\)|Current week \(all models\)/,
    },
  ],
};
