// The controls that arrange a profile: what to stand beside, and the order.

/** @import { Comparison } from "../../compare/comparison.js" */
/** @import { Inputs } from "../state/inputs.js" */
import { offer, selectById } from "./elements.js";

export class Arrangement {
  #beside = selectById("refdist-beside");
  #order = selectById("refdist-order");

  /** @param {Inputs} inputs */
  constructor(inputs) {
    for (const control of [this.#beside, this.#order]) {
      control.addEventListener("change", () =>
        inputs.arrange({
          beside: this.#beside.value || undefined,
          order: this.#order.value ? "difference" : undefined,
        }),
      );
    }
  }

  /** @param {Comparison} comparison */
  draw({ only, pairs, lines, beside, order }) {
    const rows = pairs.flatMap(({ row, local }) =>
      row && (local || [row.citation, row.set].includes(beside ?? "")) ? row : [],
    );
    const sets = new Set(rows.flatMap(({ set }) => set ?? []));
    const publications = new Map(rows.map(({ citation, publication }) => [citation, publication]));
    offer(this.#beside, [
      ...[...sets].map((set) => [set, `Beside the set ${set}`]),
      ...[...publications]
        .map(([citation, name]) => [citation, `Beside ${name}`])
        .sort((one, other) => one[1].localeCompare(other[1])),
    ]);
    this.#beside.value = beside ?? "";
    this.#order.value = order === "difference" ? order : "";
    this.#beside.hidden = Boolean(only) || lines.length === 0;
    this.#order.hidden = Boolean(only) || lines.length < 2;
  }
}
