// The controls that narrow an input by agent, model and dates, and set the period before alongside.

/** @import { Comparison } from "../../compare/comparison.js" */
/** @import { Filterable, Inputs } from "../state/inputs.js" */
import { shortMonth, spellPeriod } from "../../core/age.js";
import { agentName } from "../../core/catalog.js";
import { dateOfDay, dayOfDate } from "../../core/days.js";
import { wholeMonth } from "../../core/periods.js";
import { labelDropdown } from "./dropdowns.js";
import { byId, offer, selectById } from "./elements.js";

const RANGE = "range";

/** @param {string} id */
const inputById = (id) => /** @type {HTMLInputElement} */ (byId(id));

/**
 * The first day of the later half, which is never the longer one.
 * @param {string} from
 * @param {string} to
 */
const halfway = (from, to) => dateOfDay(Math.floor((dayOfDate(from) + dayOfDate(to)) / 2) + 1);

export class Filters {
  /** Whether two saved comparisons stand as two periods. */
  savedAlongside = true;
  #inputs;
  #agent = selectById("refdist-agent");
  #model = selectById("refdist-model");
  #dates = selectById("refdist-dates");
  #ends = [inputById("refdist-from"), inputById("refdist-to")];
  #previous = inputById("refdist-previous");
  /** @type {Filterable | undefined} What the controls now show. */
  #shown;
  /** @type {Filterable["filter"] | undefined} The filter that the controls now show. */
  #filterShown;
  /** Its first and last day, which move when logs are added. */
  #extent = "";
  /** @type {Set<HTMLInputElement>} The dates that the reader set. Only the others follow the extent. */
  #typed = new Set();

  /**
   * @param {Inputs} inputs
   * @param {() => void} onChoice
   */
  constructor(inputs, onChoice) {
    this.#inputs = inputs;
    for (const end of this.#ends) end.addEventListener("input", () => this.#typed.add(end));
    for (const control of [this.#agent, this.#model, this.#dates, ...this.#ends])
      control.addEventListener("change", () => this.#filter());
    // A date that does not exist changes no value, and so fires no event of its own.
    for (const end of this.#ends) end.addEventListener("keyup", () => this.#checkDates());
    this.#previous.addEventListener("change", () => {
      if (this.#shown) {
        if (!this.#dates.value) this.#chooseLatest();
        this.#filter();
      } else {
        this.savedAlongside = this.#previous.checked;
        onChoice();
      }
    });
  }

  /** The newest input that can be filtered. */
  get #input() {
    return this.#inputs.listed.find(({ filterable }) => filterable?.extent);
  }

  /**
   * @param {Comparison} comparison
   * @param {boolean} hasTwoSaved
   */
  draw({ catalog }, hasTwoSaved) {
    const source = hasTwoSaved ? undefined : this.#input?.filterable;
    const { agents = [], models = [], months = [], from = "", to = "" } = source?.extent ?? {};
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
    const filter = source?.filter ?? {};
    const isNew = source !== this.#shown || source?.filter !== this.#filterShown;
    if (isNew) {
      const month = months.find(
        (each) => wholeMonth(each).from === filter.from && wholeMonth(each).to === filter.to,
      );
      this.#agent.value = filter.agent ?? "";
      this.#model.value = filter.model ?? "";
      this.#dates.value = month ?? (filter.from || filter.to ? RANGE : "");
      this.#typed.clear();
    }
    if (isNew || this.#extent !== `${from} ${to}`) {
      const dates = [filter.from ?? from, filter.to ?? to];
      for (const [at, end] of this.#ends.entries()) if (!this.#typed.has(end)) end.value = dates[at];
    }
    [this.#shown, this.#filterShown, this.#extent] = [source, source?.filter, `${from} ${to}`];
    this.#previous.checked = hasTwoSaved ? this.savedAlongside : Boolean(filter.previous);
    this.#agent.hidden = agents.length < 2;
    this.#model.hidden = models.length < 2;
    this.#dates.hidden = !from;
    byId("refdist-alongside").hidden = !hasTwoSaved && from === to;
    byId("refdist-range").hidden = !from || this.#dates.value !== RANGE;
    this.#label(filter);
  }

  /** @param {Filterable["filter"]} filter */
  #label({ from, to }) {
    const chosen = (/** @type {HTMLSelectElement} */ control) => control.selectedOptions[0]?.text ?? "";
    const offered = [this.#agent, this.#model].filter(({ hidden }) => !hidden);
    const narrowed = offered.filter(({ value }) => value);
    labelDropdown("refdist-whose", (narrowed.length ? narrowed : offered.slice(0, 1)).map(chosen).join(", "));

    const period = { from: from ?? this.#shown?.extent?.from ?? "", to: to ?? this.#shown?.extent?.to ?? "" };
    const isRange = this.#dates.value === RANGE && period.from <= period.to;
    const dates = isRange ? spellPeriod(period) : chosen(this.#dates);
    const withEarlier = this.#dates.hidden ? "Two periods" : `${dates} and the period before`;
    labelDropdown("refdist-when", this.#previous.checked ? withEarlier : dates);
  }

  /** “All dates” has no period before it, so choose the last month, or the later half of a single month. */
  #chooseLatest() {
    const { months = [], from = "", to = "" } = this.#shown?.extent ?? {};
    this.#dates.value = months.length > 1 ? months[months.length - 1] : RANGE;
    if (months.length < 2) [this.#ends[0].value, this.#ends[1].value] = [halfway(from, to), to];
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
    const extent = input?.filterable?.extent;
    const choice = this.#dates.value;
    byId("refdist-range").hidden = choice !== RANGE;
    if (!extent || (choice === RANGE && !this.#checkDates())) return;
    const previous = Boolean(choice) && this.#previous.checked;
    const [from, to] = [extent.from, extent.to].map((own, at) => {
      const end = this.#ends[at];
      // A date that the reader left alone is no filter, so calls without a time stay in. But a period needs both ends.
      const isChosen = end.value && (end.value !== own || this.#typed.has(end));
      return isChosen ? end.value : previous ? own : undefined;
    });
    this.#filterShown = {
      agent: this.#agent.value || undefined,
      model: this.#model.value || undefined,
      ...(choice === RANGE ? { from, to } : choice ? wholeMonth(choice) : {}),
      ...(previous && { previous }),
    };
    input.filterable?.setFilter(this.#filterShown);
    this.#inputs.promote(input);
  }
}
