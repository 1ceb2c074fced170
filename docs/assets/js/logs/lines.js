// Turns chunks of bytes into parsed JSON lines, holding no more than one line at a time.

import { abridge } from "./abridge.js";

/** @import { Tally } from "./records.js" */

export const MAX_LINE_MEGABYTES = 128;

const NEWLINE = 0x0a;
/** Below this many bytes, parsing a line is quicker than abridging it. */
const SHORT_LINE = 1024;

// Lenient, and drops a byte order mark.
const decoder = new TextDecoder();

/** @param {Uint8Array} bytes */
const wordsOf = (bytes) => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

export class JsonLines {
  /** @type {Uint8Array[]} The start of a line that runs on into the next chunk. */
  #pieces = [];
  #carried = 0;

  /**
   * @param {(row: Record<string, any>) => void} onRow
   * @param {Tally} tally
   * @param {number} [limit] In bytes.
   */
  constructor(onRow, tally, limit = MAX_LINE_MEGABYTES * 1e6) {
    this.onRow = onRow;
    this.tally = tally;
    this.limit = limit;
  }

  /** @param {Uint8Array} chunk Is overwritten. */
  push(chunk) {
    const words = wordsOf(chunk);
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, start)) {
      if (this.#carried) {
        this.#carry(chunk.subarray(start, end));
        this.flush();
      } else {
        this.#parse(chunk, words, start, end);
      }
      start = end + 1;
    }
    if (start < chunk.length) this.#carry(chunk.subarray(start));
  }

  /** Ends the line under way. A file's last line need not have a newline. */
  flush() {
    if (this.#carried > this.limit) {
      this.tally.overlong += 1;
    } else if (this.#carried) {
      const line = new Uint8Array(this.#carried);
      let filled = 0;
      for (const piece of this.#pieces) {
        line.set(piece, filled);
        filled += piece.length;
      }
      this.#parse(line, wordsOf(line), 0, filled);
    }
    this.#pieces = [];
    this.#carried = 0;
  }

  /** @param {Uint8Array} piece */
  #carry(piece) {
    this.#carried += piece.length;
    if (this.#carried > this.limit) this.#pieces = [];
    else this.#pieces.push(piece.slice());
  }

  /**
   * @param {Uint8Array} bytes
   * @param {DataView} words
   * @param {number} start
   * @param {number} end
   */
  #parse(bytes, words, start, end) {
    const newEnd = end - start < SHORT_LINE ? end : abridge(bytes, words, start, end);
    const text = newEnd < 0 ? undefined : decoder.decode(bytes.subarray(start, newEnd));
    const row = text && parseObject(text);
    if (row) this.onRow(row);
    else if (text?.trim() !== "") this.tally.damaged += 1;
  }
}

/** @param {string} text */
function parseObject(text) {
  try {
    const value = JSON.parse(text);
    return typeof value === "object" && !Array.isArray(value) ? value : undefined;
  } catch {
    return undefined;
  }
}
