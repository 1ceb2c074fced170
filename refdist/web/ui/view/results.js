// Draws all that follows from the reader's inputs.

/** @import { Comparison } from "../../compare/comparison.js" */
/** @import { Catalog } from "../../core/types.js" */
/** @import { Inputs } from "../state/inputs.js" */
/** @import { Entry } from "./entry.js" */
import { comparisonOf } from "../../compare/comparison.js";
import { inSuccession, whichCount } from "../../compare/precedence.js";
import { counted } from "../../core/format.js";
import { Arrangement } from "./arrangement.js";
import { enableDropdowns } from "./dropdowns.js";
import { announce, byId, keepingFocus } from "./elements.js";
import { Filters } from "./filters.js";
import { inputLines } from "./input-lines.js";
import { OwnAgent } from "./own-agent.js";
import { periodsAbove } from "./periods.js";
import { priceNote } from "./price-note.js";
import { problemsOf } from "./problems.js";
import { enableTakeaway } from "./takeaway.js";

export class Results {
  /** @type {Comparison} */
  #comparison;
  #page;
  #filters;
  #arrangement;
  #ownAgent;
  /** What the comparison was made with, as JSON. */
  #choices = JSON.stringify({ previous: false });
  #drawVerdicts;

  /**
   * @param {Inputs} inputs
   * @param {Catalog} catalog
   * @param {string | undefined} metric
   * @param {Entry} entry
   */
  static async open(inputs, catalog, metric, entry) {
    const draw = metric ? (await import("./rows.js")).drawRows : (await import("./profile.js")).drawProfile;
    return new Results({ inputs, entry }, comparisonOf(catalog, [], { only: metric }), draw);
  }

  /**
   * @param {{inputs: Inputs, entry: Entry}} page
   * @param {Comparison} empty
   * @param {(comparison: Comparison) => void} drawVerdicts
   */
  constructor(page, empty, drawVerdicts) {
    this.#page = page;
    this.#comparison = empty;
    this.#drawVerdicts = drawVerdicts;
    this.#filters = new Filters(page.inputs, () => this.draw());
    this.#arrangement = new Arrangement(page.inputs);
    this.#ownAgent = new OwnAgent(page.inputs);
    enableDropdowns();
    // A page's first number takes some 25 ms to format. Better now than when the reader is waiting.
    counted(0, "row");
    enableTakeaway(() => this.#comparison);
  }

  draw() {
    const { inputs, entry } = this.#page;
    const { catalog, only, given } = this.#comparison;
    const hasTwoSaved = twoSavedLead(inputs);
    const choices = { ...inputs.choices, previous: hasTwoSaved && this.#filters.savedAlongside };
    const offered = inputs.listed.flatMap(({ reading }) => reading ?? []);
    const { counted: readings, leftOut } = whichCount(offered, { previous: choices.previous });
    const isSame =
      this.#choices === JSON.stringify(choices) &&
      readings.length === given.length &&
      readings.every((reading, at) => reading === given[at]);
    if (!isSame) this.#comparison = comparisonOf(catalog, readings, { only, ...choices });
    this.#choices = JSON.stringify(choices);
    const comparison = this.#comparison;

    keepingFocus(() => {
      byId("refdist-inputs").replaceChildren(...inputLines({ inputs, entry, comparison, leftOut }));
      announce(byId("refdist-problems"), problemsOf(inputs, catalog, entry));
      this.#filters.draw(comparison, hasTwoSaved);
      this.#arrangement.draw(comparison);
      this.#ownAgent.draw(comparison);
      if (isSame) return;
      byId("refdist-periods").replaceChildren(...periodsAbove(comparison));
      this.#drawVerdicts(comparison);
      document.getElementById("refdist-prices")?.replaceChildren(priceNote(comparison.pairs));
      byId("refdist-exports").hidden = comparison.lines.length === 0;
      byId("refdist-taken").replaceChildren();
    });
    announce(byId("refdist-status"), [inputs.working ? "" : summary(comparison)]);
  }
}

/**
 * Whether two saved comparisons can stand as two periods. Newer logs, or a newer report with dates, go first.
 * @param {Inputs} inputs
 */
function twoSavedLead({ listed }) {
  const dated = listed.findIndex(
    ({ filterable, reading }) => filterable?.extent || (reading?.filters && reading.format !== "comparison"),
  );
  const newer = dated < 0 ? listed : listed.slice(0, dated);
  return inSuccession(newer.flatMap(({ reading }) => reading ?? [])) !== undefined;
}

/** @param {Comparison} comparison */
function summary({ given, only, pairs, lines }) {
  if (!given.length) return "";
  if (!lines.length) return "What you gave has no figure to compare here.";
  const compared = (only ? pairs : lines.map(({ lead }) => lead)).filter(({ local }) => local);
  const counts = [...Map.groupBy(compared, ({ verdict }) => verdict.word)].map(
    ([word, some]) => `${some.length} ${word}`,
  );
  return `${counted(compared.length, only ? "row" : "metric")} compared: ${counts.sort().join(", ") || "no published figure fits"}.`;
}
