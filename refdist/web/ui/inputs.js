// What the reader has given, newest first, and the part of it that follows them to other pages.

/** @import { Reading } from "../core/reading.js" */
import { derivedPart, fromProjections, hasFigures, projections } from "../core/reading.js";

/**
 * @typedef {object} Input
 * @property {Reading[]} readings
 * @property {boolean} [working]
 * @property {string} [name] A file's name. It is only ever shown.
 * @property {boolean} [carried] Restored from another page.
 * @property {import("./log-run.js").LogRun} [logs]
 * @property {() => void} [close] Runs when the input is removed or replaced.
 */

// refdist/base/privacy.py lists this key.
const STORAGE_KEY = "refdist.figures.v1";

/** @param {Reading} reading */
function toStored(reading) {
  // The rows' labels are text from the input; the buckets and their reason are not.
  const compositions = reading.compositions?.map((composition) => ({ ...composition, rows: [] }));
  return { ...derivedPart(reading), ...projections(reading), compositions };
}

/**
 * @param {ReturnType<typeof toStored>} kept
 * @returns {Reading}
 */
const fromStored = ({ figures, byAgent, byRow, ...rest }) => ({
  ...rest,
  figures: fromProjections({ figures, byAgent, byRow }),
});

/** @param {Reading} reading From storage, which any page of this origin can write to. */
const isWhole = (reading) =>
  typeof reading.label === "string" &&
  hasFigures(reading) &&
  reading.figures.every(({ figure }) => !figure || Number.isFinite(figure.value)) &&
  (reading.cautions ?? []).every((text) => typeof text === "string");

function stored() {
  try {
    return sessionStorage.getItem(STORAGE_KEY);
  } catch {
    return null;
  }
}

export class Inputs {
  /** @type {Map<string, Input>} Oldest first. */
  #byKey = new Map();
  #onChange;
  #serial = 0;
  #saved = stored();

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
    try {
      /** @type {Reading[]} */
      const carried = JSON.parse(this.#saved ?? "[]").map(fromStored);
      // Opening one link twice must not list it twice.
      const distinct = new Map(carried.filter(isWhole).map((reading) => [JSON.stringify(reading), reading]));
      for (const reading of [...distinct.values()].reverse()) {
        const key = ["fields", "example"].includes(reading.format) ? reading.format : this.newKey();
        this.#byKey.set(key, { readings: [reading], carried: true });
      }
    } catch {
      this.#byKey.clear();
    }
  }

  get all() {
    return [...this.#byKey].reverse();
  }

  /** In order of precedence. */
  get readings() {
    return this.all.flatMap(([, input]) => input.readings);
  }

  /** Whether another page of this tab has changed the stored figures since this one saw them. */
  get stale() {
    return stored() !== this.#saved;
  }

  newKey() {
    this.#serial += 1;
    return `input-${this.#serial}`;
  }

  /** @param {string} key */
  get(key) {
    return this.#byKey.get(key);
  }

  /** @param {Input} input */
  has(input) {
    return [...this.#byKey.values()].includes(input);
  }

  /**
   * Puts an input first, in place of any with that key. Made-up figures never mix with real ones.
   * @param {string} key
   * @param {Input} input
   */
  put(key, input) {
    for (const old of [key, "example"]) this.#drop(old);
    this.#byKey.set(key, input);
    this.#changed();
  }

  /**
   * Does nothing for an input that has been removed or replaced meanwhile.
   * @param {Input} input
   * @param {Partial<Input>} changes
   */
  update(input, changes) {
    if (!this.has(input)) return;
    Object.assign(input, changes);
    this.#changed();
  }

  /**
   * Puts an input first without closing it, under a new key if one is given.
   * @param {string} key
   */
  promote(key, newKey = key) {
    const input = this.#byKey.get(key);
    this.#byKey.delete(key);
    if (input) this.#byKey.set(newKey, input);
    this.#changed();
  }

  /** @param {string[]} keys */
  remove(...keys) {
    for (const key of keys) this.#drop(key);
    this.#changed();
  }

  /** @param {string} key */
  #drop(key) {
    const input = this.#byKey.get(key);
    this.#byKey.delete(key);
    input?.close?.();
  }

  #changed() {
    const worthKeeping = this.readings.filter(hasFigures).map(toStored);
    try {
      sessionStorage.removeItem(STORAGE_KEY);
      if (worthKeeping.length) sessionStorage.setItem(STORAGE_KEY, JSON.stringify(worthKeeping));
    } catch {
      // Storage is blocked or full: the figures stay on this page only.
    }
    this.#saved = stored();
    this.#onChange();
  }
}
