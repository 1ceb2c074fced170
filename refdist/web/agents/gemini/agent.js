import { TEXT_ENDS, whole } from "../../io/wanted.js";
import description from "./agent.json" with { type: "json" };

/** @import { Entry } from "../../io/lines.js" */

/** @param {Entry} entry A session's header, one of its messages, or the removal of some. */
function owns({ type, id, sessionId, projectHash, parentUuid, message, content, $patch }) {
  if ($patch?.removeIds) return true;
  if (type === undefined) return typeof sessionId === "string" && typeof projectHash === "string";
  const isMessage = type === "gemini" || (type === "user" && content !== undefined);
  return (
    isMessage && typeof id === "string" && (sessionId ?? message) === undefined && parentUuid === undefined
  );
}

/** @param {string} head An older session is one object, over many lines. */
const ownsDocument = (head) =>
  /^\s*[[{][ \t\r]*\n/.test(head) && /"projectHash": ?"|"type": ?"gemini"/.test(head);

/** @type {import("../contract.js").Agent} */
export default {
  ...description,
  log: {
    owns,
    ownsDocument,
    telltales: {
      ...whole("type id sessionId projectHash parentUuid"),
      message: {},
      content: TEXT_ENDS,
      $patch: { removeIds: {} },
    },
    load: () => import("./log.js"),
  },
  pasted: [
    {
      load: () => import("./stats.js"),
      marker: /\bReqs\b|Stats For Nerds|Interaction Summary|↳ ?Cache(?:d| ?Reads) ?\d/,
    },
    {
      load: () => import("./stream.js"),
      claims: ({ type, stats, timestamp, session_id, role, tool_id }) =>
        (stats?.input_tokens ?? stats?.models) !== undefined ||
        (type === "init" && session_id !== undefined) ||
        (timestamp !== undefined && (type === "message" ? role : tool_id) !== undefined),
    },
  ],
};
