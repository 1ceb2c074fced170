// A card for each input: what it was taken for, how it was read, and whether it is used.

import { button, byId, html } from "./elements.js";
/** @import { Catalog } from "../../core/types.js" */
/** @import { Reading } from "../../core/reading.js" */
/** @import { Pair } from "../../compare/matching.js" */
/** @import { Input, Inputs } from "../inputs.js" */
import { logPanel } from "./log-panel.js";
import { fills, readingDetails } from "./reading-details.js";

const SMALL = { class: "rd-button rd-small" };
const CARRIED = "Kept from earlier in this tab: the figures only, not what you pasted.";

export class InputCards {
  #inputs;
  #catalog;
  #metric;
  #remove;
  /** @type {Map<string, HTMLElement>} Kept between drawings, so that a log panel keeps the focus. */
  #cards = new Map();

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
    this.#remove = remove;
  }

  /** @param {Reading} reading */
  nameOf = (reading) => {
    const { all } = this.#inputs;
    const index = all.findIndex(([, input]) => input.readings.includes(reading));
    const { readings } = all[index][1];
    const part = readings.length > 1 ? String.fromCharCode(97 + readings.indexOf(reading)) : "";
    return `input ${index + 1}${part} (${reading.label})`;
  };

  /** @param {Pair[]} pairs */
  draw(pairs) {
    const { all } = this.#inputs;
    // A field says beside itself how it was read, so alone it needs no card.
    const shown = all.length === 1 && all[0][0] === "fields" ? [] : all;
    this.#cards = new Map(shown.map(([key, input], index) => [key, this.#card(key, input, index, pairs)]));
    const [list, cards] = [byId("refdist-inputs"), [...this.#cards.values()]];
    const unchanged =
      cards.length === list.children.length && cards.every((card, index) => card === list.children[index]);
    if (!unchanged) list.replaceChildren(...cards);
  }

  /**
   * @param {string} key
   * @param {Input} input
   * @param {number} index
   * @param {Pair[]} pairs
   */
  #card(key, input, index, pairs) {
    const card =
      this.#cards.get(key) ?? html("div", { class: "rd-input" }, html("header"), html("div"), html("div"));
    const [header, panel, body] = card.children;
    const labels = new Set(input.readings.map((each) => each.label));
    const label =
      [...labels].join(" and ") ||
      (input.logs ? "Agent logs" : input.working ? "Reading…" : "Nothing to read");
    const number = this.#inputs.all.length > 1 ? `${index + 1}. ` : "";
    const title = `${number}${label}${input.name ? `: ${input.name}` : ""}`;
    const remove = button("Remove", () => this.#remove(key), { ...SMALL, "aria-label": `Remove ${title}` });
    header.replaceChildren(html("h3", {}, title), remove);

    const page = { catalog: this.#catalog, metric: this.#metric, pairs };
    const parts = input.readings.flatMap((reading, position) => [
      input.readings.length > 1 && html("h4", {}, this.nameOf(reading).replace("input", "Input")),
      ...this.#outranked(key, input, reading, pairs),
      ...readingDetails(`${key}-${position}`, reading, page),
    ]);
    const carried = input.carried && html("p", { class: "rd-muted" }, CARRIED);
    body.replaceChildren(...[...parts, carried].filter((node) => node instanceof Node));
    const logs = input.logs && logPanel(input.logs, this.#catalog);
    if (panel.firstChild !== (logs ?? null)) panel.replaceChildren(logs ?? "");
    return card;
  }

  /**
   * Says where another input is used instead, and offers to use this one.
   * @param {string} key
   * @param {Input} input
   * @param {Reading} reading
   * @param {Pair[]} pairs
   */
  #outranked(key, input, reading, pairs) {
    /** @type {Map<Reading, Set<string>>} */
    const titlesByWinner = new Map();
    const { readings } = this.#inputs;
    for (const pair of pairs) {
      const { metric, from } = pair;
      if (metric && from && readings.indexOf(from) < readings.indexOf(reading) && fills(reading, pair)) {
        titlesByWinner.set(from, (titlesByWinner.get(from) ?? new Set()).add(metric.title));
      }
    }
    const promote = () => {
      input.readings = [reading, ...input.readings.filter((other) => other !== reading)];
      this.#inputs.promote(key);
      byId("refdist-paste").focus({ preventScroll: true });
    };
    const notes = [...titlesByWinner].map(([winner, titles]) => {
      const used = `${this.nameOf(winner)} is used instead of this one. The two are never added.`;
      return html("p", {}, `${[...titles].join(", ")}: ${used}`);
    });
    return notes.length ? [...notes, button("Use this one", promote, SMALL)] : [];
  }
}
