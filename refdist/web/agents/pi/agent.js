import { textOf } from "../../io/fields.js";
import { whole } from "../../io/wanted.js";
import description from "./agent.json" with { type: "json" };

/** @import { Entry } from "../../io/lines.js" */

/** Most of these say nothing of usage, but each is a link in the chain of parents. */
const LINKS =
  /^(usage|compaction|branch_summary|(model|thinking_level)_change|custom(_message)?|context_edit|label|session_info)$/;

/** @param {Entry} entry */
function owns({ type, timestamp, sessionId, parentUuid, id, parentId, message, tokensBefore }) {
  if (timestamp === undefined || sessionId !== undefined || parentUuid !== undefined) return false;
  if (type === "session") return typeof id === "string";
  if (type === "message") return typeof message?.role === "string";
  // Format version 1 has no ids.
  return (parentId !== undefined || tokensBefore !== undefined) && LINKS.test(textOf(type));
}

/** @type {import("../contract.js").Agent} */
export default {
  ...description,
  log: {
    owns,
    telltales: {
      ...whole("type timestamp sessionId parentUuid id parentId tokensBefore"),
      message: { role: true },
    },
    load: () => import("./log.js"),
  },
  pasted: [],
};
