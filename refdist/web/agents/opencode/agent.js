import description from "./agent.json" with { type: "json" };

/** @type {import("../contract.js").Agent} */
export default {
  ...description,
  pasted: [
    {
      load: () => import("./stats.js"),
      claims: ({ sessions, tokens }) => typeof sessions === "number" && tokens?.cache !== undefined,
      marker:
        /COST & TOKENS|Avg Cost\/Day|[Cc]ache ?[Rr]ead ?\d\S{0,12}[ |]{0,4}[Cc]ache ?[Ww]rite|prompts? ?· ?\S{1,12} ?steps?/,
    },
  ],
};
