// The control with which a reader names their agent, for figures that do not.

/** @import { Comparison } from "../../compare/comparison.js" */
/** @import { Inputs } from "../state/inputs.js" */
import { agentName } from "../../core/catalog.js";
import { offer, selectById } from "./elements.js";

export class OwnAgent {
  #control = selectById("refdist-own-agent");
  #inputs;

  /** @param {Inputs} inputs */
  constructor(inputs) {
    this.#inputs = inputs;
    this.#control.addEventListener("change", () =>
      inputs.arrange({ agent: this.#control.value || undefined }),
    );
  }

  /** @param {Comparison} comparison */
  draw({ catalog, canNameAgent, given }) {
    const agents = catalog.agents.flatMap(({ id, anyAgent }) =>
      anyAgent ? [] : [[id, agentName(catalog, id)]],
    );
    offer(
      this.#control,
      agents.sort((one, other) => one[1].localeCompare(other[1])),
    );
    this.#control.value = this.#inputs.choices?.agent ?? "";
    this.#control.hidden = !canNameAgent && !(this.#control.value && given.length);
  }
}
