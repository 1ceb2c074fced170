import { textOf } from "../../io/fields.js";
import { usageIn } from "../../io/json.js";
import description from "./agent.json" with { type: "json" };
import { STATUS_MARKER } from "./status-marker.js";

const ENTRY_TYPES = /^(session_meta|turn_context|response_item|event_msg|compacted|token_usage_record)$/;

/** @type {import("../contract.js").Agent} */
export default {
  ...description,
  log: {
    owns: ({ type, payload }) => Boolean(payload) && ENTRY_TYPES.test(textOf(type)),
    telltales: { type: true, payload: {} },
    load: () => import("./log.js"),
  },
  pasted: [
    {
      load: () => import("./summary.js"),
      claims: (document) =>
        /^(?:thread|turn|item)\.\w+$/.test(textOf(document.type)) ||
        usageIn(document).cached_input_tokens !== undefined,
      marker: new RegExp(
        String.raw`total ?= ?\d[\d,.'’ ]{0,24}input ?=|Token usage[ a-z]{0,12}: ?total ?=|${STATUS_MARKER.source}`,
      ),
    },
  ],
};
