// What a profile calls the figures that are not published ones.

/** @import { Comparison } from "../../compare/comparison.js" */
import { periodNames } from "./periods.js";

export const WHOSE = {
  yours: {
    title: "Your profile",
    column: "Yours",
    differences: "Where you differ most",
    uncached: "Where your uncached tokens went",
    prompts: "What your prompts were made of",
  },
  shared: {
    title: "A shared profile",
    column: "Theirs",
    differences: "Where they differ most",
    uncached: "Where their uncached tokens went",
    prompts: "What their prompts were made of",
  },
  example: {
    title: "An example profile",
    column: "Made up",
    differences: "Where the example differs most",
    uncached: "Where the example's uncached tokens went",
    prompts: "What the example's prompts were made of",
  },
};

/** @param {Comparison} comparison */
export const namesIn = (comparison) => periodNames(comparison, WHOSE[comparison.whose].column);
