// The controls that arrange a profile: what to stand beside, and the order. The profile places them.

/** @import { Comparison } from "../../compare/comparison.js" */
/** @import { Inputs } from "../state/inputs.js" */
import { html } from "./elements.js";

/**
 * @param {string} id
 * @param {string} label
 * @param {Node[]} options
 */
const select = (id, label, ...options) =>
  html("select", { class: "rd-field", id, "aria-label": label }, ...options);

export const studyChooser = select("refdist-beside", "Beside");
export const orderChooser = select(
  "refdist-order",
  "Order",
  html("option", { value: "" }, "By topic"),
  html("option", { value: "difference" }, "By difference"),
);

/** @param {{id: string, name: string, sentence?: string}} study */
const studyOption = ({ id, name, sentence }) =>
  html("option", { value: id }, html("b", {}, sentence ? `${name}: ` : name), sentence);

export class Arrangement {
  #offered = "";

  /** @param {Inputs} inputs */
  constructor(inputs) {
    studyChooser.addEventListener("change", () =>
      inputs.arrange({ beside: studyChooser.value || undefined }),
    );
    orderChooser.addEventListener("change", () =>
      inputs.arrange({ order: orderChooser.value ? "difference" : undefined }),
    );
  }

  /** @param {Comparison} comparison */
  draw({ studies, study, beside, order }) {
    const offered = JSON.stringify(studies);
    if (offered !== this.#offered) {
      studyChooser.replaceChildren(
        // A browser that can style a select shows this in place of the chosen option.
        html("button", { type: "button" }, "Another study"),
        studyOption({
          id: "",
          name: "Automatic",
          sentence: "The agent's study with the most of these metrics.",
        }),
        ...studies.map(studyOption),
      );
    }
    this.#offered = offered;
    studyChooser.value = (beside && study?.id) || "";
    orderChooser.value = order === "difference" ? order : "";
  }
}
