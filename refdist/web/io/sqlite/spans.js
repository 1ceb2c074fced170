// A read costs the browser far more than its bytes do, so a file is fetched in large aligned spans.
// Only what is asked for is copied out: the pages of other tables that come with it are never decoded,
// and go when their span does.

import { Unreadable } from "../bytes.js";

const SPAN_BYTES = 1 << 20;
const MOST_SPANS = 24;

export class Spans {
  #blob;
  /** @type {Map<number, Uint8Array>} By where they start, the least recently used first. */
  #held = new Map();

  /** @param {Blob} blob */
  constructor(blob) {
    this.#blob = blob;
  }

  /**
   * @param {number} start
   * @param {number} length
   */
  async copy(start, length) {
    if (start < 0 || start + length > this.#blob.size) throw new Unreadable("broken");
    const bytes = new Uint8Array(length);
    for (let filled = 0; filled < length; ) {
      const offset = (start + filled) % SPAN_BYTES;
      const part = (await this.#spanFrom(start + filled - offset)).subarray(offset, offset + length - filled);
      if (part.length === 0) throw new Unreadable("changed");
      bytes.set(part, filled);
      filled += part.length;
    }
    return bytes;
  }

  /** @param {number} start */
  async #spanFrom(start) {
    const held = this.#held;
    const span =
      held.get(start) ?? new Uint8Array(await this.#blob.slice(start, start + SPAN_BYTES).arrayBuffer());
    held.delete(start);
    held.set(start, span);
    if (held.size > MOST_SPANS) held.delete([...held.keys()][0]);
    return span;
  }
}
