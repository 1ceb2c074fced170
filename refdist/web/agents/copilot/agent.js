import { CONTEXT_MARKER } from "../context-marker.js";
import description from "./agent.json" with { type: "json" };

/** @type {import("../contract.js").Agent} */
export default {
  ...description,
  pasted: [
    { load: () => import("./context.js"), marker: CONTEXT_MARKER },
    { load: () => import("./summary.js"), marker: /Premium request|AI Credits|Tokens:? ?↑/i },
  ],
};
