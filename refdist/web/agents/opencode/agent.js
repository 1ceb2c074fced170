import description from "./agent.json" with { type: "json" };

/** @type {import("../contract.js").Agent} */
export default {
  ...description,
  pasted: [{ load: () => import("./stats.js"), marker: /COST & TOKENS|Avg Cost\/Day/ }],
};
