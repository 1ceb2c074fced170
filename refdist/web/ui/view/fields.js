// The fields beside the metrics. Together they are one input.

/** @import { Figure, Unit } from "../../core/types.js" */
/** @import { Reading } from "../../core/reading.js" */
/** @import { Input, Inputs } from "../inputs.js" */
import { fromProjections, projections } from "../../core/reading.js";
import { showExactly } from "../../paste/show-exactly.js";
import { byId } from "./elements.js";

/** @param {HTMLInputElement} field */
const unitOf = (field) => /** @type {Unit} */ (field.dataset.unit);

export class Fields {
  #inputs;
  #fields = [...document.querySelectorAll("input[data-metric]")].map(
    (field) => /** @type {HTMLInputElement} */ (field),
  );
  /** @type {Record<"figures" | "byRow", Map<string, Figure>>} Holds other pages' fields too. */
  #values;
  /** @type {Map<HTMLInputElement, string>} */
  #problems = new Map();

  /** @param {Inputs} inputs */
  constructor(inputs) {
    this.#inputs = inputs;
    const [reading] = inputs.get("fields")?.readings ?? [];
    const carried = reading && projections(reading);
    this.#values = {
      figures: new Map(Object.entries(carried?.figures ?? {})),
      byRow: new Map(
        Object.entries(carried?.byRow ?? {}).flatMap(([id, figure]) => (figure ? [[id, figure]] : [])),
      ),
    };
    for (const field of this.#fields) {
      field.addEventListener("input", () => this.#read(field));
      const { values, keys } = this.#slot(field);
      const figure = values.get(keys[0]);
      if (field.value) this.#read(field);
      else if (figure) field.value = showExactly(figure.value, unitOf(field));
    }
  }

  clear() {
    for (const values of [...Object.values(this.#values), this.#problems]) values.clear();
    for (const field of this.#fields) {
      field.value = "";
      explain(field, "", false);
    }
  }

  /** @param {HTMLInputElement} field */
  #slot({ dataset }) {
    if (dataset.rows) return { values: this.#values.byRow, keys: dataset.rows.split(" ") };
    return { values: this.#values.figures, keys: [dataset.metric ?? ""] };
  }

  /** @param {HTMLInputElement} field */
  async #read(field) {
    /** @type {Input} */
    const input = { readings: this.#inputs.get("fields")?.readings ?? [], working: true };
    this.#inputs.put("fields", input);
    const { readQuantity } = await import("../../paste/quantity.js");
    const result = readQuantity(field.value, unitOf(field));

    const { values, keys } = this.#slot(field);
    for (const key of keys) "value" in result ? values.set(key, result) : values.delete(key);
    this.#problems.delete(field);
    if ("value" in result) explain(field, `Read as ${showExactly(result.value, unitOf(field))}`, false);
    else if ("blank" in result) explain(field, field.value.trim() && "Read as unmeasured", false);
    else {
      explain(field, result.problem, true);
      this.#problems.set(field, `${field.labels?.[0].textContent}: ${result.problem}`);
    }

    const { figures, byRow } = this.#values;
    if (figures.size || byRow.size || this.#fields.some(({ value }) => value.trim())) {
      this.#inputs.update(input, { readings: [this.#reading()], working: false });
    } else this.#inputs.remove("fields");
  }

  /** @returns {Reading} */
  #reading() {
    return {
      format: "fields",
      label: "Figures typed in fields",
      figures: fromProjections({
        figures: Object.fromEntries(this.#values.figures),
        byRow: Object.fromEntries(this.#values.byRow),
      }),
      problems: [...this.#problems.values()],
    };
  }
}

/**
 * @param {HTMLInputElement} field
 * @param {string} text
 * @param {boolean} invalid
 */
function explain(field, text, invalid) {
  byId(`${field.id}-read`).textContent = text;
  field.setAttribute("aria-invalid", String(invalid));
}
