import { textOf } from "../../io/fields.js";
import { CONTEXT_MARKER } from "../context-marker.js";
import description from "./agent.json" with { type: "json" };

const EVENT_TYPE = /^(session|user|assistant|tool|subagent|system)\.\w+$/;
const STORE_NAME = /(^|\/)session-store[^/]*$/;

/** @type {import("../contract.js").Agent} */
export default {
  ...description,
  log: {
    owns: ({ type, data, timestamp }) =>
      Boolean(data) && timestamp !== undefined && EVENT_TYPE.test(textOf(type)),
    telltales: { type: true, timestamp: true, data: {} },
    ownsDocument: (head, path) =>
      head.startsWith("SQLite format 3") &&
      (STORE_NAME.test(path) || head.includes("assistant_usage_events")),
    load: () => import("./log.js"),
  },
  pasted: [
    { load: () => import("./context.js"), marker: CONTEXT_MARKER },
    { load: () => import("./summary.js"), marker: /Premium request|AI Credits|Tokens:? ?↑/i },
  ],
};
