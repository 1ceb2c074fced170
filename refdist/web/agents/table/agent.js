import description from "./agent.json" with { type: "json" };
import { startsTable } from "./headings.js";

/** In a folder, any other file with these columns may be a test's results, or a copy of what a log holds. */
const MEANT = /^[^/]*$|calls[^/]*$/i;

/** @type {import("../contract.js").Agent} */
export default {
  ...description,
  log: {
    adoptsDocument: (head, path) => MEANT.test(path) && startsTable(head),
    load: () => import("./log.js"),
  },
  pasted: [],
};
