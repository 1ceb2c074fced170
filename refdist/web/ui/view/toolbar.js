// The choices above the verdicts: the filters of the logs, what to stand beside, and the order.

/** @import { Comparison } from "../../compare/comparison.js" */
/** @import { Choices } from "../../compare/profile.js" */
/** @import { Inputs } from "../state/inputs.js" */
import { shortMonth } from "../../core/age.js";
import { agentName } from "../../core/catalog.js";
import { byId, html } from "./elements.js";

const RANGE = "range";

/** @param {string} name */
const select = (name) => /** @type {HTMLSelectElement} */ (byId(`refdist-${name}`));
/** @param {string} name */
const dateField = (name) => /** @type {HTMLInputElement} */ (byId(`refdist-${name}`));

/**
 * Keeps the first option, and the choice if it is still there. An open list is left alone unless it changes.
 * @param {HTMLSelectElement} control
 * @param {string[][]} options Value and label.
 */
function offer(control, options) {
  const { value } = control;
  const now = [...control.options].slice(1).map((option) => [option.value, option.text]);
  if (JSON.stringify(now) === JSON.stringify(options)) return;
  control.replaceChildren(
    control.options[0],
    ...options.map(([each, label]) => html("option", { value: each }, label)),
  );
  control.value = options.some(([each]) => each === value) ? value : "";
}

/** @param {string} month */
function wholeMonth(month) {
  const [year, number] = month.split("-").map(Number);
  return { from: `${month}-01`, to: new Date(Date.UTC(year, number, 0)).toISOString().slice(0, 10) };
}

export class Toolbar {
  #inputs;
  #agent = select("agent");
  #model = select("model");
  #dates = select("dates");
  #beside = select("beside");
  #order = select("order");
  #ends = [dateField("from"), dateField("to")];
  /** @type {import("../state/log-run.js").LogRun | undefined} The logs that the filters now show. */
  #shown;
  /** @type {Choices} */
  #choices = {};
  /** @type {Choices | undefined} */
  #adopted;
  /** Their first and last day, which move when logs are added. */
  #extent = "";

  /**
   * @param {Inputs} inputs
   * @param {() => void} onChoice
   */
  constructor(inputs, onChoice) {
    this.#inputs = inputs;
    for (const control of [this.#beside, this.#order]) {
      control.addEventListener("change", () => {
        this.#choices = {
          beside: this.#beside.value || undefined,
          order: this.#order.value ? "difference" : undefined,
        };
        onChoice();
      });
    }
    for (const control of [this.#agent, this.#model, this.#dates, ...this.#ends])
      control.addEventListener("change", () => this.#filter());
    // A date that does not exist changes no value, and so fires no event of its own.
    for (const end of this.#ends) end.addEventListener("keyup", () => this.#checkDates());
  }

  /** @returns {Choices} */
  get choices() {
    // A saved comparison opens as it was arranged.
    const saved = this.#inputs.readings[0]?.choices;
    if (saved && saved !== this.#adopted) this.#choices = saved;
    this.#adopted = saved;
    return this.#choices;
  }

  /** The newest logs that can still be filtered. */
  get #input() {
    return this.#inputs.listed.find(
      ({ logs }) => logs?.analysis?.extent.agents.length && logs.state !== "failed",
    );
  }

  /** @param {Comparison} comparison */
  draw({ catalog, only, pairs, lines, beside, order }) {
    const logs = this.#input?.logs;
    const { agents = [], models = [], months = [], from = "", to = "" } = logs?.analysis?.extent ?? {};
    offer(
      this.#agent,
      agents.map((id) => [id, agentName(catalog, id)]),
    );
    offer(
      this.#model,
      models.filter(Boolean).map((name) => [name, name]),
    );
    offer(this.#dates, [
      ...months.toReversed().map((month) => [month, shortMonth(month)]),
      [RANGE, "Other dates…"],
    ]);
    const filter = logs?.filter ?? {};
    if (logs !== this.#shown || this.#extent !== `${from} ${to}`) {
      [this.#ends[0].value, this.#ends[1].value] = [filter.from ?? from, filter.to ?? to];
      this.#extent = `${from} ${to}`;
    }
    if (logs !== this.#shown) {
      this.#agent.value = filter.agent ?? "";
      this.#model.value = filter.model ?? "";
      this.#dates.value = filter.from || filter.to ? RANGE : "";
      this.#shown = logs;
    }
    this.#agent.hidden = agents.length < 2;
    this.#model.hidden = models.length < 2;
    this.#dates.hidden = !from;
    byId("refdist-range").hidden = !from || this.#dates.value !== RANGE;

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

  /** @returns {boolean} Whether they can be used. */
  #checkDates() {
    const [from, to] = this.#ends;
    const isImpossible = this.#ends.some(({ validity }) => validity.badInput);
    const isReversed = from.value && to.value && from.value > to.value;
    const fault = isImpossible
      ? "That date is incomplete or does not exist"
      : isReversed && "The first date is after the last";
    byId("refdist-range-fault").textContent = fault ? `${fault}, so the figures have not changed.` : "";
    return !fault;
  }

  #filter() {
    const input = this.#input;
    const choice = this.#dates.value;
    byId("refdist-range").hidden = choice !== RANGE;
    if (!input?.logs?.analysis || (choice === RANGE && !this.#checkDates())) return;
    const { extent } = input.logs.analysis;
    const [from, to] = this.#ends.map(({ value }) => value);
    // A date at the logs' own end is no filter: calls without a time stay in.
    const range = {
      from: (from !== extent.from && from) || undefined,
      to: (to !== extent.to && to) || undefined,
    };
    const dates = choice === RANGE ? range : choice ? wholeMonth(choice) : {};
    input.logs.setFilter({
      agent: this.#agent.value || undefined,
      model: this.#model.value || undefined,
      ...dates,
    });
    this.#inputs.promote(input);
  }
}
