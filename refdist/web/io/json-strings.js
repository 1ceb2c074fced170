// Reads JSON strings from bytes. Most of a log is strings, so finding their ends sets the speed.
//
// That is done by a state machine without branches, as code and command output are full of escapes that no
// branch predictor can guess. A table entry packs the next state for each of the three states, five
// bits each, and a state is the position of its own five bits: `entry >> state` takes a step.

const PLAIN = 0;
const ESCAPED = 5;
/** At a quote, a control character, `\u` or an invalid escape. No step leaves it. */
const STOPPED = 10;
const STATE_BITS = 31;

const QUOTE = 0x22;
const BACKSLASH = 0x5c;
const LETTER_U = 0x75;

/** How much of a long string's two ends is kept, in bytes, give or take an escape. */
const HEAD = 96;
const TAIL = 48;
const LONG = 160;

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
/** A list of character codes for each short length. For ids, these beat a decoder several times. */
const CODES = Array.from({ length: 64 }, (_, length) => Array.from({ length }, () => 0));

/** @param {(state: number) => number} next */
const pack = (next) => (next(PLAIN) << PLAIN) | (next(ESCAPED) << ESCAPED) | (STOPPED << STOPPED);

const BY_BYTE = new Uint16Array(256).map((_, byte) =>
  pack((state) => {
    if (state === ESCAPED) return '"\\/bfnrt'.includes(String.fromCharCode(byte)) ? PLAIN : STOPPED;
    if (byte === BACKSLASH) return ESCAPED;
    return byte === QUOTE || byte < 0x20 ? STOPPED : PLAIN;
  }),
);

/** Two steps at once; the low byte comes first. */
const BY_PAIR = new Uint16Array(65_536).map((_, pair) =>
  pack((state) => (BY_BYTE[pair >> 8] >> (BY_BYTE[pair & 0xff] >> state)) & STATE_BITS),
);

/** By byte; -1 for one that is no hexadecimal digit. */
const HEX_VALUES = new Int8Array(256).map((_, byte) =>
  "0123456789abcdef".indexOf(String.fromCharCode(byte).toLowerCase()),
);

/** @param {number} unit Of UTF-16. A control character stays escaped, and a surrogate is half of four bytes. */
function bytesOfUnit(unit) {
  if (unit < 0x80) return unit < 0x20 ? 6 : 1;
  return unit < 0x800 || unit >> 11 === 0x1b ? 2 : 3;
}

/**
 * @param {Uint8Array} bytes With a newline somewhere after `at`.
 * @param {DataView} words The same bytes.
 * @param {number} at Just after the opening quote.
 * @param {{uncounted: number}} sizes Gains the bytes that `\u` escapes take beyond those of their characters.
 * @returns {number} The position of the closing quote, or -1 if the string is not valid.
 */
export function closingQuote(bytes, words, at, sizes) {
  const lastBlock = bytes.length - 8;
  for (let state = PLAIN; ; state = PLAIN) {
    for (; at <= lastBlock; at += 8) {
      const low = words.getInt32(at, true);
      const high = words.getInt32(at + 4, true);
      let next = BY_PAIR[low & 0xffff] >> state;
      next = BY_PAIR[low >>> 16] >> next;
      next = BY_PAIR[high & 0xffff] >> next;
      next = (BY_PAIR[high >>> 16] >> next) & STATE_BITS;
      if (next === STOPPED) break;
      state = next;
    }
    for (; ; at += 1) {
      const next = (BY_BYTE[bytes[at]] >> state) & STATE_BITS;
      if (next === STOPPED) break;
      state = next;
    }
    if (state === PLAIN) return bytes[at] === QUOTE ? at : -1;
    if (bytes[at] !== LETTER_U) return -1;
    let unit = 0;
    for (let digit = 1; digit <= 4; digit += 1) unit = (unit << 4) | HEX_VALUES[bytes[at + digit]];
    if (unit < 0) return -1;
    sizes.uncounted += 6 - bytesOfUnit(unit);
    at += 5;
  }
}

/**
 * The first place in a valid string, from `target` on, that is not inside an escape or a character.
 * @param {Uint8Array} bytes
 * @param {number} target At least five bytes into the string.
 */
function safeCut(bytes, target) {
  // Whether a backslash opens an escape depends on how many come before it.
  let at = target - 5;
  while (bytes[at - 1] === BACKSLASH) at -= 1;
  while (at < target) at += bytes[at] !== BACKSLASH ? 1 : bytes[at + 1] === LETTER_U ? 6 : 2;
  for (const limit = at + 3; at < limit && (bytes[at] & 0xc0) === 0x80; ) at += 1;
  return at;
}

/**
 * @param {Uint8Array} bytes
 * @param {number} start
 * @param {number} end
 * @returns {string}
 */
const unescaped = (bytes, start, end) => JSON.parse(`"${decoder.decode(bytes.subarray(start, end))}"`);

/**
 * The valid string between two quotes.
 * @param {Uint8Array} bytes
 * @param {number} start
 * @param {number} end
 */
export function stringAt(bytes, start, end) {
  if (end - start >= CODES.length) return unescaped(bytes, start, end);
  const codes = CODES[end - start];
  for (let at = 0; at < codes.length; at += 1) {
    const byte = bytes[start + at];
    if (byte === BACKSLASH || byte > 0x7f) return unescaped(bytes, start, end);
    codes[at] = byte;
  }
  return String.fromCharCode.apply(null, codes);
}

/**
 * The same, without the middle of a long string.
 * @type {typeof stringAt}
 */
export function endsOfString(bytes, start, end) {
  if (end - start <= LONG) return stringAt(bytes, start, end);
  return (
    unescaped(bytes, start, safeCut(bytes, start + HEAD)) + unescaped(bytes, safeCut(bytes, end - TAIL), end)
  );
}
