// Says what the reader's cost is, and what it is not.

/** @import { Pair } from "../../compare/matching.js" */
import { isCost, pricesInWords } from "../../compare/wording.js";
import { html } from "./elements.js";
import { address } from "./prose.js";

/** @param {Pick<Pair, "metric" | "from">[]} shown There is a note if one of them is a cost from logs. */
export function priceNote(shown) {
  const note = shown.map(({ metric, from }) => from && isCost(metric) && pricesInWords(from)).find(Boolean);
  const link = () => html("a", { href: address("cost/") }, "How it is priced");
  return note ? html("p", { class: "rd-prices" }, `${note} `, link()) : "";
}
