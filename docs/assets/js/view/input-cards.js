// A card for each input: what it was taken for, how it was read, and whether it is used.

/** @import { Catalog, Line, Reading } from "../types.js" */
/** @import { Input, Inputs } from "../inputs.js" */
import { agentName } from "../agents.js";
import { figureForRow, own } from "../compare/matching.js";
import { formatValue } from "../format.js";
import { hasFigures } from "../inputs.js";
import { compositionTable } from "./composition.js";
import { button, byId, html } from "./elements.js";
import { address, bullets, fold, prose } from "./prose.js";

const WORKINGS_SHOWN_OPEN = 12;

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
    const index = this.#inputs.all.findIndex(([, input]) => input.readings.includes(reading));
    return `input ${index + 1} (${reading.label})`;
  };

  /** @param {Line[]} lines */
  draw(lines) {
    const { all } = this.#inputs;
    // A field says beside itself how it was read, so alone it needs no card.
    const shown = all.length === 1 && all[0][0] === "fields" ? [] : all;
    this.#cards = new Map(shown.map(([key, input], index) => [key, this.#card(key, input, index, lines)]));
    const [list, cards] = [byId("refdist-inputs"), [...this.#cards.values()]];
    const unchanged =
      cards.length === list.children.length && cards.every((card, index) => card === list.children[index]);
    if (!unchanged) list.replaceChildren(...cards);
  }

  /**
   * @param {string} key
   * @param {Input} input
   * @param {number} index
   * @param {Line[]} lines
   */
  #card(key, input, index, lines) {
    const card =
      this.#cards.get(key) ?? html("div", { class: "rd-input" }, html("header"), html("div"), html("div"));
    const [header, body, panel] = card.children;
    const label =
      input.readings.map((each) => each.label).join(" and ") || (input.panel ? "Agent logs" : "Reading…");
    const number = this.#inputs.all.length > 1 ? `${index + 1}. ` : "";
    const title = `${number}${label}${input.name ? `: ${input.name}` : ""}`;
    const outranked = input.readings.flatMap((reading) => this.#outranked(reading, lines));
    const promote = () => {
      this.#inputs.promote(key);
      byId("refdist-paste").focus({ preventScroll: true });
    };
    const small = { class: "rd-button rd-small" };
    header.replaceChildren(
      html("h3", {}, title),
      ...(outranked.length && index ? [button("Use this one", promote, small)] : []),
      button("Remove", () => this.#remove(key), { ...small, "aria-label": `Remove ${title}` }),
    );
    const parts = input.readings.flatMap((reading, position) =>
      this.#details(`${key}-${position}`, reading, input, lines),
    );
    body.replaceChildren(...outranked.map((text) => html("p", {}, text)), ...parts);
    if (panel.firstChild !== (input.panel ?? null)) panel.replaceChildren(input.panel ?? "");
    return card;
  }

  /**
   * @param {Reading} reading
   * @param {Line[]} lines
   */
  #outranked(reading, lines) {
    /** @type {Map<Reading, Set<string>>} */
    const titlesByWinner = new Map();
    for (const { metric, row, from } of lines) {
      if (!metric || !from || from === reading) continue;
      if (row ? figureForRow(reading, row) : own(reading.figures, metric.id)) {
        titlesByWinner.set(from, (titlesByWinner.get(from) ?? new Set()).add(metric.title));
      }
    }
    return [...titlesByWinner].map(
      ([winner, titles]) =>
        `${[...titles].join(", ")}: ${this.nameOf(winner)} is used wherever both give a figure. The two are never added.`,
    );
  }

  /**
   * @param {string} key
   * @param {Reading} reading
   * @param {Input} input
   * @param {Line[]} lines
   */
  #details(key, reading, input, lines) {
    const workings = reading.workings ?? [];
    const missing = this.#missing(reading);
    const givesNothingHere = !lines.some(({ row, metric }) =>
      row ? figureForRow(reading, row) : metric && own(reading.figures, metric.id),
    );
    const elsewhere = html("a", { href: address("compare/") }, "See it in the whole table");
    return [
      input.carried && html("p", { class: "rd-muted" }, "Carried over from another page of this tab."),
      this.#metric &&
        givesNothingHere &&
        hasFigures(reading) &&
        html("p", {}, "It has figures, but none for these rows. ", elsewhere, "."),
      ...(reading.cautions ?? []).map((text) => html("p", {}, html("b", {}, "Caution: "), ...prose(text))),
      ...this.#splits(reading),
      workings.length > 0 &&
        fold(
          `${key}-workings`,
          "How it was read",
          () => [bullets(workings)],
          workings.length <= WORKINGS_SHOWN_OPEN,
        ),
      ...(reading.compositions ?? []).map((composition) => compositionTable(composition, this.#catalog)),
      missing.length > 0 &&
        fold(
          `${key}-missing`,
          "What it leaves unmeasured",
          () => [bullets(missing)],
          givesNothingHere || missing.length < 3,
        ),
    ].filter((node) => node instanceof Node);
  }

  /** @param {Reading} reading */
  #splits({ byAgent = {} }) {
    const metric = this.#catalog.metrics.find(({ id }) => id === (this.#metric ?? "cachedShare"));
    const parts = Object.entries(byAgent).flatMap(([agent, figures]) => {
      const figure = metric && own(figures, metric.id);
      return figure ? [`${agentName(agent)} ${formatValue(figure.value, metric.unit)}`] : [];
    });
    return parts.length > 1 ? [html("p", {}, `${metric?.title}, by agent: ${parts.join(", ")}.`)] : [];
  }

  /** @param {Reading} reading */
  #missing({ unmeasured }) {
    /** @type {Map<string, string[]>} */
    const titlesByReason = new Map();
    for (const { id, title } of this.#catalog.metrics) {
      const reason = (!this.#metric || id === this.#metric) && own(unmeasured, id);
      if (reason) titlesByReason.set(reason, [...(titlesByReason.get(reason) ?? []), title]);
    }
    return [...titlesByReason].map(([reason, titles]) => `${titles.join(", ")}: ${reason}`);
  }
}
