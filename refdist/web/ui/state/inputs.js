// What the reader has given, newest first. An input has one source, one line and one Remove.

/** @import { Reading } from "../../core/reading.js" */
/** @import { Filter } from "../../core/records.js" */
import { inUse } from "../../host/precedence.js";
import { hasChanged, load, save } from "./storage.js";

/**
 * Logs, or a report with dates. A new filter gives its input a new reading.
 * @typedef {{extent: Reading["extent"], filter: Filter, working: boolean, setFilter(filter: Filter): void}} Filterable
 */

/**
 * @typedef {object} Input
 * @property {string} slot Where it came in: a page's box, a metric's field, the log pickers, or a
 *   place of its own. What comes in there next takes its place.
 * @property {Reading} [reading] Absent until logs have been measured.
 * @property {string} [text] What it was read from. It is never stored.
 * @property {string} [name] A file's. It is only ever shown.
 * @property {import("./log-run.js").LogRun} [logs]
 * @property {Filterable} [filterable]
 * @property {boolean} [kept] Restored from the tab's storage.
 * @property {number} [unread] How many typed lines gave no figure.
 */

export const LOGS = "logs";
/** A shared comparison or the example. While there is one, it is shown alone. */
export const GUEST = "guest";

export const ownSlot = () => `own:${Math.random()}`;

export class Inputs {
  /** @type {Input[]} */
  #all;
  /** @type {{label: string, at: number, before: Input[]} | undefined} */
  #removal;
  /** @type {Map<string, AbortController>} By slot. */
  #reading = new Map();
  /** @type {Reading["choices"]} */
  #choices;
  /** @type {WeakSet<object>} */
  #adopted = new WeakSet();
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
    this.#all = load().map((input) => ({ ...input, slot: input.slot ?? ownSlot() }));
  }

  get all() {
    return this.#all;
  }

  get listed() {
    return this.at(GUEST).length ? this.at(GUEST) : this.#all;
  }

  /** In order of precedence. */
  get readings() {
    return inUse(this.listed.flatMap(({ reading }) => reading ?? []));
  }

  /** How the profile is arranged. A saved or kept comparison opens as it was. */
  get choices() {
    const saved = this.readings[0]?.choices;
    if (saved && !this.#adopted.has(saved)) {
      this.#adopted.add(saved);
      this.#choices = saved;
    }
    return this.#choices;
  }

  get working() {
    return this.#reading.size > 0 || this.#all.some(({ filterable }) => filterable?.working);
  }

  /** The last removal, while it can be undone. */
  get removal() {
    return this.#removal;
  }

  /** Whether another page of this tab has changed the stored figures since this one saw them. */
  get stale() {
    return hasChanged();
  }

  /** @param {string} slot */
  at(slot) {
    return this.#all.filter((input) => input.slot === slot);
  }

  /**
   * Reads something into a slot, unless something newer comes for that slot first.
   * @param {string} slot
   * @param {(signal: AbortSignal) => Promise<Input[] | undefined>} read Without a result, nothing changes.
   */
  async fill(slot, read) {
    const task = new AbortController();
    this.#reading.get(slot)?.abort();
    this.#reading.set(slot, task);
    this.#onChange();
    const inputs = await read(task.signal);
    if (task.signal.aborted) {
      for (const { logs } of inputs ?? []) logs?.stop();
      return;
    }
    this.#reading.delete(slot);
    if (inputs) this.put(slot, inputs);
    else this.#onChange();
  }

  /**
   * @param {string} slot
   * @param {Input[]} inputs Newest first.
   */
  put(slot, inputs) {
    const guest = inputs.find((input) => input.slot === GUEST);
    const others = this.#all.filter((input) => input.slot !== slot && input.slot !== GUEST);
    this.#become([...(guest ? [guest] : []), ...inputs.filter((input) => input.slot !== GUEST), ...others]);
  }

  /** @param {Input} input */
  promote(input) {
    this.#become([input, ...this.#all.filter((other) => other !== input)]);
  }

  /** @param {Reading["choices"]} choices */
  arrange(choices) {
    for (const { reading } of this.#all) if (reading?.choices) this.#adopted.add(reading.choices);
    this.#choices = choices;
    this.#changed();
  }

  /** @param {string} slot Its inputs stay, and it is free for more. */
  release(slot) {
    this.#become(released(this.#all, slot));
  }

  /**
   * Saves and shows what changed in an input's reading. Fresh figures replace any that were only kept.
   * @param {Input} input
   */
  refresh(input) {
    if (!this.#all.includes(input)) return;
    const isOutdated = (/** @type {Input} */ { kept, reading }) =>
      kept && reading?.format === "logs" && input.logs && input.reading?.totals;
    this.#all = this.#all.filter((other) => other.slot === GUEST || !isOutdated(other));
    this.#changed();
  }

  /**
   * @param {Input} input
   * @param {string} label What the offer to undo calls it.
   */
  remove(input, label) {
    const rest = this.#all.filter((other) => other !== input);
    // The text in a box would bring the removed report back, so its other reports leave the box.
    const remaining = input.text === undefined ? rest : released(rest, input.slot);
    this.#become(remaining, { label, at: this.listed.indexOf(input), before: this.#all });
  }

  clear() {
    for (const task of this.#reading.values()) task.abort();
    this.#reading.clear();
    this.#become([], { label: "all your figures", at: 0, before: this.#all });
  }

  undo() {
    if (this.#removal) this.#become(this.#removal.before);
  }

  /**
   * @param {Input[]} inputs
   * @param {Inputs["removal"]} [removal]
   */
  #become(inputs, removal) {
    const live = new Set([...inputs, ...(removal?.before ?? [])].map(({ logs }) => logs));
    for (const { logs } of [...this.#all, ...(this.#removal?.before ?? [])])
      if (!live.has(logs)) logs?.stop();
    this.#all = inputs;
    this.#removal = removal;
    this.#changed();
  }

  #changed() {
    const { choices } = this;
    save(this.#all.map((input) => ({ ...input, reading: input.reading && { ...input.reading, choices } })));
    this.#onChange();
  }
}

/**
 * @param {Input[]} inputs
 * @param {string} slot
 */
const released = (inputs, slot) =>
  inputs.map((input) => {
    if (input.slot !== slot) return input;
    // Logs report their progress to the input itself, so that one cannot be copied.
    return Object.assign(input.logs ? input : { ...input }, { slot: ownSlot() });
  });
