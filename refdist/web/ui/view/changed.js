// Between two periods: the factors that multiply to the change in the total, and the dollars by model.

/** @import { Comparison } from "../../compare/comparison.js" */
import { html } from "./elements.js";
import { periodNames } from "./periods.js";
import { figureRow, figureTable } from "./table.js";

/** @param {Comparison} comparison */
export function whatChanged(comparison) {
  const [{ changed }, names] = [comparison, periodNames(comparison)];
  if (!changed || !names) return "";
  const { terms, result, models } = changed;
  const row = (/** @type {typeof result} */ { label, earlier, now, change }, sign = "", kind = "") =>
    figureRow([[html("span", { class: "rd-sign" }, `${sign} `), label], earlier, now, change], kind);
  return html(
    "section",
    { class: "rd-changed" },
    html("h2", {}, "What changed"),
    figureTable(
      ["Factor", names.earlier, names.later, "Change"],
      [
        ...terms.map((term, at) => row(term, at ? "×" : "")),
        row(result, terms.length ? "=" : "", "rd-result"),
        ...models.map(({ model, earlier, now }) => figureRow([model, earlier, now, ""], "rd-by-model")),
      ],
    ),
  );
}
