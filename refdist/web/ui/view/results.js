// Draws all that follows from the reader's inputs.

/** @import { Catalog, Line } from "../../core/types.js" */
/** @import { Inputs } from "../inputs.js" */
import { compare } from "../../compare/matching.js";
import { counted } from "../../core/format.js";
import { hasFigures } from "../inputs.js";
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
  /** @type {Line[]} */
  #lines = [];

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
    enableTakeaway(catalog, () => ({ readings: inputs.readings, lines: this.#lines }));
  }

  draw() {
    const { all, readings } = this.#inputs;
    this.#lines = readings.length ? compare(this.#catalog, readings, this.#metric) : [];
    this.#cards.draw(this.#lines);
    const several = readings.filter(hasFigures).length > 1;
    const nameOf = several ? this.#cards.nameOf : undefined;
    byId("refdist-table").replaceChildren(...verdictTable(this.#lines, this.#catalog, !this.#metric, nameOf));
    drawMarks(this.#lines, readings, this.#catalog);
    byId("refdist-exports").hidden = !readings.length;
    byId("refdist-taken").replaceChildren();

    const problems = all.flatMap(([, { name, readings: own }]) =>
      own.flatMap((reading) => reading.problems ?? []).map((text) => (name ? `${name}: ${text}` : text)),
    );
    const listed = problems.length ? [html("b", {}, "What could not be read"), bullets(problems)] : [];
    announce(byId("refdist-problems"), listed);
    const jump = !this.#metric && this.#lines.some((line) => line.local);
    const link = jump ? [" ", html("a", { href: "#refdist-table" }, "Go to the verdicts")] : [];
    announce(byId("refdist-status"), [summary(this.#lines), ...link]);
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

/** @param {Line[]} lines */
function summary(lines) {
  if (!lines.length) return "";
  const measured = lines.filter((line) => line.local || line.unknown);
  if (!measured.length) return "What you gave has no figure for this table: every row is unmeasured.";
  const counts = ["within", "outside", "differs", "no-reference"].flatMap((verdict) => {
    const count = measured.filter((line) => line.verdict === verdict).length;
    return count ? [`${count} ${verdict}`] : [];
  });
  return `${counted(measured.length, "row")} with a figure of yours: ${counts.join(", ")}.`;
}
