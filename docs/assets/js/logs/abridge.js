// Copies the wanted fields of a JSON line, so that only those need decoding and parsing: about a
// twentieth of a log. It follows JSON's grammar and knows nothing of logs, so key order, spacing and
// quoted markers cannot mislead it. It declines any line it is unsure of, and JSON.parse decides.

import { closingQuote, safeCut } from "./json-strings.js";

/**
 * What to keep of a value. `true` is all of it. An object names the members to keep, of the value
 * or of each item in a list; where the value is a long string instead, its two ends are kept.
 * @typedef {true | {[key: string]: Fields}} Fields
 */

/**
 * Fields, arranged for matching bytes: members by the length of their key.
 * @typedef {{whole: boolean, byLength: {key: Uint8Array, shape: Shape}[][]}} Shape
 */

/** How much of a long string survives, in bytes, give or take an escape. */
const HEAD = 96;
const TAIL = 48;
const WORTH_CUTTING = 160;
const RUN_BYTES = 1 << 14;
const MAX_DEPTH = 200;
const DECLINED = -1;

const [QUOTE, BACKSLASH, COMMA, COLON, MINUS, PLUS, POINT, ZERO, NINE, LETTER_E] = [...'"\\,:-+.09e'].map(
  code,
);
const [OPEN_OBJECT, CLOSE_OBJECT, OPEN_LIST, CLOSE_LIST, SPACE, TAB, RETURN, NEWLINE] = [
  ..."{}[] \t\r\n",
].map(code);
const [TRUE, FALSE, NULL] = ["true", "false", "null"].map((word) => new TextEncoder().encode(word));

/** @param {string} character */
function code(character) {
  return character.charCodeAt(0);
}

/**
 * @param {Fields} fields
 * @returns {Shape}
 */
export function shapeOf(fields) {
  const members = Object.entries(fields).map(([key, inner]) => ({
    key: new TextEncoder().encode(key),
    shape: shapeOf(inner),
  }));
  const length = Math.max(0, ...members.map(({ key }) => key.length + 1));
  const byLength = Array.from({ length }, (_, size) => members.filter(({ key }) => key.length === size));
  return { whole: fields === true, byLength };
}

export class Abridger {
  #output = new Uint8Array(1 << 18);
  #written = 0;
  /** @type {Uint8Array} */
  #bytes = new Uint8Array();
  /** @type {DataView} */
  #words = new DataView(this.#bytes.buffer);

  /** @param {Uint8Array} bytes Whole lines, the last one with its newline too. */
  load(bytes) {
    this.#bytes = bytes;
    this.#words = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  /**
   * Abridges a run of lines into one JSON list, as decoding and parsing cost much for each use.
   * @param {number} start
   * @param {Shape} shape
   * @returns {{list: Uint8Array, end: number}} `end` is `start` if the first line was declined.
   */
  abridge(start, shape) {
    const bytes = this.#bytes;
    const output = this.#output;
    let end = start;
    let kept = 0;
    while (end < bytes.length && bytes[end] === OPEN_OBJECT && kept < RUN_BYTES) {
      this.#written = kept + 1;
      const at = this.#container(end, shape, 0);
      if (at === DECLINED || this.#written >= output.length) break;
      const newline = this.#skipSpace(at);
      if (bytes[newline] !== NEWLINE) break;
      output[kept] = COMMA;
      kept = this.#written;
      end = newline + 1;
    }
    output[0] = OPEN_LIST;
    output[kept || 1] = CLOSE_LIST;
    return { list: output.subarray(0, (kept || 1) + 1), end };
  }

  /**
   * Like the methods below, returns the position after what it read.
   * @param {number} at
   * @param {Shape | undefined} shape Nothing is kept without one.
   * @param {number} depth
   * @returns {number}
   */
  #value(at, shape, depth) {
    const first = this.#bytes[at];
    let end;
    if (first === QUOTE) {
      end = closingQuote(this.#bytes, this.#words, at + 1) + 1 || DECLINED;
      if (shape && !shape.whole && end - at > WORTH_CUTTING) {
        this.#copy(at, safeCut(this.#bytes, at + 1 + HEAD));
        this.#copy(safeCut(this.#bytes, end - 1 - TAIL), end);
        return end;
      }
    } else if (first === OPEN_OBJECT || first === OPEN_LIST) {
      if (depth > MAX_DEPTH) return DECLINED;
      if (shape && !shape.whole) return this.#container(at, shape, depth + 1);
      end = this.#container(at, undefined, depth + 1);
    } else {
      end = first <= NINE ? this.#number(at) : this.#literal(at);
    }
    if (shape) this.#copy(at, end);
    return end;
  }

  /**
   * @param {number} at
   * @param {Shape | undefined} shape
   * @param {number} depth
   * @returns {number}
   */
  #container(at, shape, depth) {
    const bytes = this.#bytes;
    const isObject = bytes[at] === OPEN_OBJECT;
    const close = isObject ? CLOSE_OBJECT : CLOSE_LIST;
    if (shape) this.#output[this.#written++] = bytes[at];
    const empty = this.#written;

    at = this.#skipSpace(at + 1);
    for (let more = bytes[at] !== close; more; ) {
      const start = at;
      let inner = shape;
      if (isObject) {
        const keyEnd = this.#keyEnd(at);
        if (keyEnd === DECLINED) return DECLINED;
        inner = shape && this.#member(shape, at + 1, keyEnd);
        at = this.#skipSpace(keyEnd + 1);
        if (bytes[at] !== COLON) return DECLINED;
        at = this.#skipSpace(at + 1);
      }
      if (inner) {
        if (this.#written > empty) this.#output[this.#written++] = COMMA;
        this.#copy(start, at);
      }
      at = this.#value(at, inner, depth);
      if (at === DECLINED) return DECLINED;
      at = this.#skipSpace(at);
      more = bytes[at] === COMMA;
      if (more) at = this.#skipSpace(at + 1);
    }
    if (shape) this.#output[this.#written++] = close;
    return bytes[at] === close ? at + 1 : DECLINED;
  }

  /** @param {number} at A key with an escape is declined: it could spell a wanted one. */
  #keyEnd(at) {
    const bytes = this.#bytes;
    if (bytes[at] !== QUOTE) return DECLINED;
    for (at += 1; bytes[at] !== QUOTE; at += 1) {
      if (bytes[at] < SPACE || bytes[at] === BACKSLASH) return DECLINED;
    }
    return at;
  }

  /**
   * @param {Shape} shape
   * @param {number} start
   * @param {number} end
   */
  #member({ byLength }, start, end) {
    if (end - start >= byLength.length) return undefined;
    for (const member of byLength[end - start]) if (this.#spells(start, member.key)) return member.shape;
    return undefined;
  }

  /** @param {number} at */
  #number(at) {
    const bytes = this.#bytes;
    if (bytes[at] === MINUS) at += 1;
    at = bytes[at] === ZERO ? at + 1 : this.#digits(at);
    if (at !== DECLINED && bytes[at] === POINT) at = this.#digits(at + 1);
    if (at === DECLINED || (bytes[at] | 0x20) !== LETTER_E) return at;
    return this.#digits(bytes[at + 1] === PLUS || bytes[at + 1] === MINUS ? at + 2 : at + 1);
  }

  /** @param {number} start */
  #digits(start) {
    let at = start;
    while (this.#bytes[at] >= ZERO && this.#bytes[at] <= NINE) at += 1;
    return at > start ? at : DECLINED;
  }

  /** @param {number} at */
  #literal(at) {
    const first = this.#bytes[at];
    const word = first === TRUE[0] ? TRUE : first === FALSE[0] ? FALSE : NULL;
    return this.#spells(at, word) ? at + word.length : DECLINED;
  }

  /**
   * @param {number} at
   * @param {Uint8Array} word
   */
  #spells(at, word) {
    for (let offset = 0; offset < word.length; offset += 1) {
      if (this.#bytes[at + offset] !== word[offset]) return false;
    }
    return true;
  }

  /** @param {number} at */
  #skipSpace(at) {
    const bytes = this.#bytes;
    while (bytes[at] <= SPACE && (bytes[at] === SPACE || bytes[at] === TAB || bytes[at] === RETURN)) at += 1;
    return at;
  }

  /**
   * Writes past the end of the output are lost, and `abridge` then declines the line.
   * @param {number} start
   * @param {number} end
   */
  #copy(start, end) {
    const bytes = this.#bytes;
    const output = this.#output;
    let written = this.#written;
    for (let at = start; at < end; at += 1) output[written++] = bytes[at];
    this.#written = written;
  }
}
