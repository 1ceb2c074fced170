// Draws all that follows from the reader's inputs.

/** @import { Catalog } from "../../core/types.js" */
/** @import { Pair } from "../../compare/matching.js" */
/** @import { Inputs } from "../inputs.js" */
import { compare } from "../../compare/matching.js";
import { counted } from "../../core/format.js";
import { hasFigures } from "../../core/reading.js";
import { byId, html } from "./elements.js";
import { InputCards } from "./input-cards.js";
import { drawMarks } from "./marks.js";
import { bullets } from "./prose.js";
import { enableTakeaway } from "./takeaway.js";
import { verdictTable } from "./verdict-table.js";

export class Results {
  #inputs;
  #catalog;
  #metric;
  #cards;
  /** @type {Pair[]} */
  #pairs = [];

  /**
   * @param {Inputs} inputs
   * @param {Catalog} catalog
   * @param {string | undefined} metric
   * @param {(key: string) => void} remove
   */
  constructor(inputs, catalog, metric, remove) {
    this.#inputs = inputs;
    this.#catalog = catalog;
    this.#metric = metric;
    this.#cards = new InputCards(inputs, catalog, metric, remove);
    // A page's first number takes some 25 ms to format. Better now than when the reader is waiting.
    counted(0, "row");
    enableTakeaway(catalog, () => ({ readings: inputs.readings, pairs: this.#pairs }));
  }

  draw() {
    const { all, readings } = this.#inputs;
    this.#pairs = readings.length ? compare(this.#catalog, readings, this.#metric) : [];
    this.#cards.draw(this.#pairs);
    const several = readings.filter(hasFigures).length > 1;
    const nameOf = several ? this.#cards.nameOf : undefined;
    byId("refdist-table").replaceChildren(...verdictTable(this.#pairs, this.#catalog, !this.#metric, nameOf));
    drawMarks(this.#pairs, readings, this.#catalog);
    byId("refdist-exports").hidden = !readings.length;
    byId("refdist-taken").replaceChildren();

    const problems = all.flatMap(([, { name, readings: own }]) =>
      own.flatMap((reading) => reading.problems ?? []).map((text) => (name ? `${name}: ${text}` : text)),
    );
    const listed = problems.length ? [html("b", {}, "What could not be read"), bullets(problems)] : [];
    announce(byId("refdist-problems"), listed);
    const jump = !this.#metric && this.#pairs.some((pair) => pair.local);
    const link = jump ? [" ", html("a", { href: "#refdist-table" }, "Go to the verdicts")] : [];
    announce(byId("refdist-status"), [summary(this.#pairs), ...link]);
  }
}

/**
 * A screen reader repeats a live region whenever it is touched, so it is touched only on a change.
 * @param {HTMLElement} region
 * @param {(Node | string)[]} content
 */
function announce(region, content) {
  const next = html("div", {}, ...content);
  if (next.textContent !== region.textContent) region.replaceChildren(...next.childNodes);
}

/** @param {Pair[]} pairs */
function summary(pairs) {
  if (!pairs.length) return "";
  const measured = pairs.filter((pair) => pair.local || pair.unknown);
  if (!measured.length) return "What you gave has no figure for this table: every row is unmeasured.";
  const counts = ["within", "outside", "differs", "no-reference"].flatMap((verdict) => {
    const count = measured.filter((pair) => pair.verdict.word === verdict).length;
    return count ? [`${count} ${verdict}`] : [];
  });
  return `${counted(measured.length, "row")} with a figure of yours: ${counts.join(", ")}.`;
}
