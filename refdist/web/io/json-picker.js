// Builds only the wanted fields of a JSON line, and checks the rest without decoding it. It follows
// JSON's grammar and knows nothing of logs, so key order, spacing and quoted markers cannot mislead
// it. It declines any line that it is unsure of, and JSON.parse then decides.

import { closingQuote, endsOfString, stringAt } from "./json-strings.js";

/**
 * What to keep of a value. `true` is all of it. An object names the members to keep, of the value
 * or of each item in a list; where the value is a long string instead, its two ends are kept.
 * `contentSize: "size"` asks for the length of the member `content`: its compact JSON in UTF-8, less image data.
 * @typedef {true | "size" | {[key: string]: Fields}} Fields
 */

/**
 * Fields, arranged for matching bytes.
 * @typedef {object} Shape
 * @property {string} name
 * @property {Uint8Array} key The name's bytes.
 * @property {boolean} kept False if only the size is wanted.
 * @property {string} sizeName Where the size goes, if it is wanted.
 * @property {boolean} whole
 * @property {Shape[][]} byLength Members, by the length of their key.
 */

const MAX_DEPTH = 200;
const DECLINED = -1;

const [QUOTE, BACKSLASH, COMMA, COLON, MINUS, PLUS, POINT, ZERO, NINE, LETTER_E] = [...'"\\,:-+.09e'].map(
  code,
);
const [OPEN_OBJECT, CLOSE_OBJECT, OPEN_LIST, CLOSE_LIST, SPACE, TAB, RETURN, NEWLINE] = [
  ..."{}[] \t\r\n",
].map(code);
const [TRUE, FALSE, NULL] = ["true", "false", "null"].map((word) => new TextEncoder().encode(word));

const decoder = new TextDecoder();

/** Every agent keeps an image's bytes in a string under one of these names. */
export const IMAGE_DATA = ["data", "image_url"];
const IMAGES = shapeOf(Object.fromEntries(IMAGE_DATA.map((name) => [name, true])));

/** @param {string} character */
function code(character) {
  return character.charCodeAt(0);
}

/**
 * @param {Fields | undefined} fields
 * @param {string} [name]
 * @param {string} [sizeName]
 * @returns {Shape}
 */
export function shapeOf(fields, name = "", sizeName = "") {
  const wanted = typeof fields === "object" ? fields : {};
  const names = Object.keys(wanted).map((key) => (wanted[key] === "size" ? key.replace(/Size$/, "") : key));
  const members = Array.from(new Set(names), (key) =>
    shapeOf(wanted[key], key, wanted[`${key}Size`] === "size" ? `${key}Size` : ""),
  );
  const length = Math.max(0, ...members.map(({ key }) => key.length + 1));
  const byLength = Array.from({ length }, (_, size) => members.filter(({ key }) => key.length === size));
  const key = new TextEncoder().encode(name);
  return { name, key, kept: fields !== undefined, sizeName, whole: fields === true, byLength };
}

export class JsonPicker {
  /** @type {any} What was last built. */
  value;
  /** The bytes so far on this line that no size includes: image data, spacing and needless escapes. */
  uncounted = 0;
  #bytes;
  #words;

  /** @param {Uint8Array} bytes Whole lines, the last one with its newline too. */
  constructor(bytes) {
    this.#bytes = bytes;
    this.#words = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  /**
   * Sets `value` to the object on one line.
   * @param {number} start
   * @param {Shape} shape
   * @returns {number} The position of the line's newline, or -1 if the line is declined.
   */
  pickLine(start, shape) {
    this.uncounted = 0;
    const at = this.#bytes[start] === OPEN_OBJECT ? this.#container(start, shape, 0) : DECLINED;
    const end = at === DECLINED ? at : this.#skipSpace(at);
    return end !== DECLINED && this.#bytes[end] === NEWLINE ? end : DECLINED;
  }

  /**
   * Like the methods below, returns the position after what it read.
   * @param {number} at
   * @param {Shape | undefined} shape Nothing is built without one.
   * @param {number} depth
   * @returns {number}
   */
  #read(at, shape, depth) {
    const bytes = this.#bytes;
    const first = bytes[at];
    if (first === QUOTE) {
      const closing = closingQuote(bytes, this.#words, at + 1, this);
      if (closing < 0) return DECLINED;
      if (shape)
        this.value = shape.whole ? stringAt(bytes, at + 1, closing) : endsOfString(bytes, at + 1, closing);
      return closing + 1;
    }
    if (first !== OPEN_OBJECT && first !== OPEN_LIST) {
      const end = first <= NINE ? this.#number(at) : this.#literal(at);
      if (shape && first <= NINE && end !== DECLINED) this.value = this.#numberAt(at, end);
      return end;
    }
    if (depth > MAX_DEPTH) return DECLINED;
    if (!shape?.whole) return this.#container(at, shape, depth + 1);
    const end = this.#container(at, undefined, depth + 1);
    if (end !== DECLINED) this.value = JSON.parse(decoder.decode(bytes.subarray(at, end)));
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
    /** @type {any} */
    const built = shape && (isObject ? {} : []);

    at = this.#skipSpace(at + 1);
    for (let more = bytes[at] !== close; more; ) {
      let inner = shape;
      let isImage = false;
      if (isObject) {
        const keyEnd = this.#keyEnd(at);
        if (keyEnd === DECLINED) return DECLINED;
        inner = shape && this.#member(shape, at + 1, keyEnd);
        isImage = this.#member(IMAGES, at + 1, keyEnd) !== undefined;
        at = this.#skipSpace(keyEnd + 1);
        if (bytes[at] !== COLON) return DECLINED;
        at = this.#skipSpace(at + 1);
      }
      const start = at;
      const { uncounted } = this;
      at = this.#read(at, inner?.kept ? inner : undefined, depth);
      if (at === DECLINED) return DECLINED;
      if (isImage && bytes[start] === QUOTE) this.uncounted = uncounted + at - start - 2;
      if (inner && isObject) {
        if (inner.kept) built[inner.name] = this.value;
        if (inner.sizeName) built[inner.sizeName] = at - start - (this.uncounted - uncounted);
      } else if (inner) built.push(this.value);
      at = this.#skipSpace(at);
      more = bytes[at] === COMMA;
      if (more) at = this.#skipSpace(at + 1);
    }
    this.value = built;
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
    for (const member of byLength[end - start]) if (this.#spells(start, member.key)) return member;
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

  /**
   * @param {number} start
   * @param {number} end
   */
  #numberAt(start, end) {
    const isSmallInteger = end - start < 10 && this.#digits(start) === end;
    if (!isSmallInteger) return Number(decoder.decode(this.#bytes.subarray(start, end)));
    let value = 0;
    for (let at = start; at < end; at += 1) value = value * 10 + this.#bytes[at] - ZERO;
    return value;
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
    this.value = word === NULL ? null : word === TRUE;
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
    for (; bytes[at] <= SPACE && (bytes[at] === SPACE || bytes[at] === TAB || bytes[at] === RETURN); at += 1)
      this.uncounted += 1;
    return at;
  }
}
