// What the reader has given, newest first. An input has one source, one line and one Remove.

/** @import { Reading } from "../../core/reading.js" */
/** @import { Filter } from "../../core/records.js" */
import { filterToResume, isReplacedBy } from "./kept.js";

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
  #all = [];
  /** @type {typeof import("./storage.js") | undefined} */
  #storage;
  /** @type {{message: string, at: number, before: Input[], choices?: Reading["choices"]} | undefined} */
  #removal;
  /** @type {Map<string, AbortController>} By slot. */
  #reading = new Map();
  /** @type {Reading["choices"]} The reader's own. A guest's are in its reading. */
  #choices;
  /** @type {WeakSet<Filterable>} Those that have had their one chance to replace kept figures. */
  #arrived = new WeakSet();
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  /** @param {typeof import("./storage.js")} storage It loads with the engine, to keep a first visit light. */
  restore(storage) {
    if (this.#storage) return;
    this.#storage = storage;
    const kept = storage.load().map((input) => ({ ...input, slot: input.slot ?? ownSlot() }));
    this.#all = [...this.#all, ...kept.filter(({ slot }) => !this.at(slot).length)];
    this.#choices = this.#all.find(({ slot }) => slot !== GUEST)?.reading?.choices;
  }

  get all() {
    return this.#all;
  }

  get listed() {
    return this.at(GUEST).length ? this.at(GUEST) : this.#all;
  }

  /** How the profile is arranged. */
  get choices() {
    const [guest] = this.at(GUEST);
    return guest ? guest.reading?.choices : this.#choices;
  }

  get working() {
    return this.#reading.size > 0 || this.#all.some(({ filterable }) => filterable?.working);
  }

  /** The last removal, while it can be undone. */
  get removal() {
    return this.#removal;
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
    const own = inputs.filter((input) => input.slot !== GUEST);
    const others = this.#all.filter((input) => input.slot !== slot && input.slot !== GUEST);
    // A saved comparison opens as it was arranged.
    this.#choices = own[0]?.reading?.choices ?? this.#choices;
    this.#become([...(guest ? [guest] : []), ...own, ...others]);
    for (const input of own) this.#replaceKept(input);
  }

  /** @param {Input} input */
  promote(input) {
    this.#become([input, ...this.#all.filter((other) => other !== input)]);
  }

  /** @param {Reading["choices"]} changes The other choices stay. */
  arrange(changes) {
    const choices = { ...this.choices, ...changes };
    const [guest] = this.at(GUEST);
    if (guest?.reading) guest.reading.choices = choices;
    else this.#choices = choices;
    this.#changed();
  }

  /** @param {Input} input Its reading has changed. */
  refresh(input) {
    if (!this.#all.includes(input)) return;
    this.#replaceKept(input);
    this.#changed();
  }

  /**
   * @param {Input} input
   * @param {string} label What the offer to undo calls it.
   */
  remove(input, label) {
    // Whatever shared the box with it moves out, since the box's text would bring the removed input back.
    const sharesBox = (/** @type {Input} */ { slot }) => slot === input.slot && slot.startsWith("box:");
    const rest = this.#all
      .filter((other) => other !== input)
      .map((other) => (sharesBox(other) ? { ...other, slot: ownSlot() } : other));
    this.#become(rest, { message: `Removed ${label}.`, at: this.listed.indexOf(input), before: this.#all });
  }

  clear() {
    for (const task of this.#reading.values()) task.abort();
    this.#reading.clear();
    this.#become([], { message: "Removed all your figures.", at: 0, before: this.#all });
  }

  undo() {
    if (!this.#removal) return;
    this.#choices ??= this.#removal.choices;
    this.#become(this.#removal.before);
  }

  /** @param {Input} input Logs or a report, perhaps given again after a reload. */
  #replaceKept(input) {
    const { filterable } = input;
    if (!filterable?.extent || this.#arrived.has(filterable)) return;
    this.#arrived.add(filterable);
    const kept = this.#all.find((other) => other.slot !== GUEST && isReplacedBy(other, input));
    if (!kept?.reading) return;
    const rest = this.#all.filter((other) => other !== kept);
    const message = "These figures replace the ones that this tab had kept.";
    this.#become(rest, { message, at: rest.indexOf(input) + 1, before: this.#all });
    const filter = filterToResume(kept.reading, filterable.extent);
    if (filter) filterable.setFilter(filter);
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
    this.#removal = removal && { ...removal, choices: this.#choices };
    // A study or an agent that was chosen for the removed figures may not suit the next.
    if (removal && !inputs.length) this.#choices = undefined;
    this.#changed();
  }

  #changed() {
    const arranged = this.#all.map(({ slot, reading, unread }) => ({
      slot,
      unread,
      reading: reading && slot !== GUEST ? { ...reading, choices: this.#choices } : reading,
    }));
    this.#storage?.save(arranged);
    this.#onChange();
  }
}
