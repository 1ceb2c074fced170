// Turns chunks of bytes into parsed JSON lines, holding no more than one line at a time.

import { documentsIn, isObject } from "./json.js";
import { IMAGE_DATA, JsonPicker } from "./json-picker.js";
import { MAX_LINE_MEGABYTES } from "./limits.js";

/** @import { Shape } from "./json-picker.js" */
/** @import { LineTally } from "../core/records.js" */
/** @typedef {Record<string, any>} Entry A line of a log, parsed, or an object within one. */

const NEWLINE = 0x0a;

// Lenient, and drops a byte order mark.
const decoder = new TextDecoder();

/** @param {string} text */
function parseObject(text) {
  try {
    const value = JSON.parse(text);
    return isObject(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

/**
 * Gives a line that was parsed in full the sizes that the picker would have.
 * @param {any} value
 * @param {Shape} shape
 */
function addSizes(value, shape) {
  for (const object of documentsIn(value)) {
    for (const member of shape.byLength.flat()) {
      if (!Object.hasOwn(object, member.name)) continue;
      if (member.sizeName) object[member.sizeName] = sizeOf(object[member.name]);
      addSizes(object[member.name], member);
    }
  }
}

/** @param {unknown} value Too deep a one has no size. */
function sizeOf(value) {
  try {
    const text = JSON.stringify(value, (key, inner) =>
      typeof inner === "string" && IMAGE_DATA.includes(key) ? "" : inner,
    );
    return new TextEncoder().encode(text).length;
  } catch {
    return undefined;
  }
}

export class JsonLines {
  /** @type {Uint8Array[]} The start of a line that runs on into the next chunk. */
  #pieces = [];
  #carried = 0;

  /**
   * @param {Shape} shape The fields that entries must have. They may have others.
   * @param {(entry: Entry) => void} onEntry
   * @param {LineTally} tally
   * @param {number} [limit] In bytes.
   */
  constructor(shape, onEntry, tally, limit = MAX_LINE_MEGABYTES * 1e6) {
    this.shape = shape;
    this.onEntry = onEntry;
    this.tally = tally;
    this.limit = limit;
  }

  /** @param {Uint8Array} chunk */
  push(chunk) {
    const end = chunk.lastIndexOf(NEWLINE) + 1;
    let start = 0;
    if (end && this.#carried) {
      start = chunk.indexOf(NEWLINE) + 1;
      this.finishLine(chunk.subarray(0, start - 1));
    }
    if (start < end) this.#parse(chunk.subarray(start, end));
    this.#carried += chunk.length - end;
    if (this.#carried > this.limit) this.#pieces = [];
    else if (end < chunk.length) this.#pieces.push(chunk.slice(end));
  }

  /**
   * To be called at the end too, as a file's last line need not have a newline.
   * @param {Uint8Array} [rest]
   */
  finishLine(rest = new Uint8Array()) {
    const length = this.#carried + rest.length;
    if (length > this.limit) {
      this.tally.overlong += 1;
    } else if (length) {
      const line = new Uint8Array(length + 1);
      let filled = 0;
      for (const piece of [...this.#pieces, rest]) {
        line.set(piece, filled);
        filled += piece.length;
      }
      line[length] = NEWLINE;
      this.#parse(line);
    }
    this.#pieces = [];
    this.#carried = 0;
  }

  /** @param {Uint8Array} lines Each with its newline. */
  #parse(lines) {
    const picker = new JsonPicker(lines);
    for (let start = 0; start < lines.length; ) {
      const end = picker.pickLine(start, this.shape);
      if (end >= 0) this.onEntry(picker.value);
      start = end >= 0 ? end + 1 : this.#parseInFull(lines, start);
    }
  }

  /**
   * @param {Uint8Array} lines
   * @param {number} start
   * @returns {number} The start of the next line.
   */
  #parseInFull(lines, start) {
    const end = lines.indexOf(NEWLINE, start);
    const text = decoder.decode(lines.subarray(start, end));
    const entry = parseObject(text);
    addSizes(entry, this.shape);
    if (entry) this.onEntry(entry);
    else if (text.trim()) this.tally.damaged += 1;
    return end + 1;
  }
}
