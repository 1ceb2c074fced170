import description from "./agent.json" with { type: "json" };

/** A heading that only this export has, but not where JSON quotes it. */
const HEADING = /^[^{]*?input[\W_]{0,3}w[\W_]?o?[\W_]{0,3}cache[\W_]{0,3}write/i;

/** @type {import("../contract.js").Agent} */
export default {
  ...description,
  log: { ownsDocument: (head) => HEADING.test(head), load: () => import("./export.js") },
  pasted: [],
};
