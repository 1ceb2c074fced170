import description from "./agent.json" with { type: "json" };
import { startsTable } from "./headings.js";

/** @type {import("../contract.js").Agent} */
export default {
  ...description,
  log: { adoptsDocument: startsTable, load: () => import("./log.js") },
  pasted: [],
};
