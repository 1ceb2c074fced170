// Puts the records of a JSON array, or pretty-printed ones, back on a line each, as they stream past.

const NOT_IN_LINES = /^\s*(?:\[\s*\{|\{\s*\n\s*")/;
const HEAD_BYTES = 256;
const [QUOTE, BACKSLASH, OPEN, CLOSE, NEWLINE, SPACE] = new TextEncoder().encode('"\\{}\n ');

const decoder = new TextDecoder();

class Reflow {
  #depth = 0;
  #inString = false;
  #escaped = false;
  /** The blanks that this line has so far, or NaN once it has anything else. */
  #indent = 0;
  #recordIndent = Number.NaN;

  /** @param {Uint8Array} chunk */
  apply(chunk) {
    const out = new Uint8Array(2 * chunk.length);
    let length = 0;
    for (const byte of chunk) {
      if (byte === NEWLINE) {
        this.#indent = 0;
        this.#inString = this.#escaped = false;
        continue;
      }
      // A record that was cut short ends where the next one opens.
      if (byte === OPEN && !this.#inString && (this.#depth === 0 || this.#indent === this.#recordIndent)) {
        out[length++] = NEWLINE;
        this.#depth = 0;
        this.#recordIndent = this.#indent;
      }
      this.#indent = byte <= SPACE ? this.#indent + 1 : Number.NaN;
      if (this.#depth === 0 && isBetweenRecords(byte)) continue;
      out[length++] = byte;
      this.#follow(byte);
    }
    return out.subarray(0, length);
  }

  /** @param {number} byte */
  #follow(byte) {
    if (this.#escaped) this.#escaped = false;
    else if (byte === QUOTE) this.#inString = !this.#inString;
    else if (this.#inString) this.#escaped = byte === BACKSLASH;
    else if (byte === OPEN) this.#depth += 1;
    else if (byte === CLOSE && this.#depth) this.#depth -= 1;
  }
}

/** @param {number} byte */
const isBetweenRecords = (byte) => "[],".includes(String.fromCharCode(byte));

/**
 * @param {(chunk: Uint8Array) => void} onChunk
 * @returns {(chunk: Uint8Array) => void} Takes one file's chunks. Those of JSON lines pass untouched.
 */
export function inLines(onChunk) {
  /** @type {Reflow | false | undefined} */
  let reflow;
  return (chunk) => {
    reflow ??= NOT_IN_LINES.test(decoder.decode(chunk.subarray(0, HEAD_BYTES))) && new Reflow();
    onChunk(reflow ? reflow.apply(chunk) : chunk);
  };
}
