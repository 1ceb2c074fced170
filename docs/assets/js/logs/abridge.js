// Most of a log is long strings: file contents, command output, images. Decoding and parsing them
// is most of the cost of reading it, and no reader looks past their two ends. So the middle of each
// is cut out first. This knows JSON's strings and nothing about logs: key order, spacing and quoted
// markers cannot mislead it, and a line parses afterwards exactly when it did before.

/** How much of a string's start and end survives, in bytes, give or take an escape. */
const HEAD = 128;
const TAIL = 64;
const WORTH_CUTTING = 256;

const QUOTE = 0x22;
const BACKSLASH = 0x5c;
const UNICODE_ESCAPE = 0x75;
const SHORT_ESCAPES = byteSet('"\\/bfnrt');
const HEX_DIGITS = byteSet("0123456789abcdefABCDEF");
const BETWEEN_KEY_AND_VALUE = byteSet(": \t\r");

/** @param {string} characters */
function byteSet(characters) {
  const set = new Uint8Array(256);
  for (const character of characters) set[character.charCodeAt(0)] = 1;
  return set;
}

/**
 * Sets the top bit of the first of four bytes that is a quote, a backslash or a control character.
 * @param {number} word
 */
function specialBytes(word) {
  // Flipping bit 1 puts the quote at 0x20, next to the control characters: one test finds both.
  const quoteOrControl = ((word ^ 0x02020202) - 0x21212121) | 0;
  const backslash = ((word ^ 0x5c5c5c5c) - 0x01010101) | 0;
  return (quoteOrControl | backslash) & ~word & 0x80808080;
}

/**
 * The position of a string's closing quote, or -1 if the string is not valid JSON.
 * @param {Uint8Array} bytes
 * @param {DataView} words The same bytes.
 * @param {number} at
 * @param {number} end
 */
function closingQuote(bytes, words, at, end) {
  while (at < end) {
    if (at + 4 <= end) {
      const special = specialBytes(words.getInt32(at, true));
      if (special === 0) {
        at += 4;
        continue;
      }
      at += (31 - Math.clz32(special & -special)) >> 3;
    }
    const byte = bytes[at];
    if (byte === QUOTE) return at;
    if (byte < 0x20) return -1;
    if (byte !== BACKSLASH) at += 1;
    else if (SHORT_ESCAPES[bytes[at + 1]]) at += 2;
    else if (isUnicodeEscape(bytes, at)) at += 6;
    else return -1;
  }
  return -1;
}

/**
 * @param {Uint8Array} bytes
 * @param {number} at A backslash.
 */
function isUnicodeEscape(bytes, at) {
  const digits =
    HEX_DIGITS[bytes[at + 2]] &
    HEX_DIGITS[bytes[at + 3]] &
    HEX_DIGITS[bytes[at + 4]] &
    HEX_DIGITS[bytes[at + 5]];
  return bytes[at + 1] === UNICODE_ESCAPE && digits === 1;
}

/**
 * Ids are compared whole, however long. Every key that holds one ends in "id" or "Id".
 * @param {Uint8Array} bytes
 * @param {number} opening The value's opening quote.
 */
function isId(bytes, opening) {
  let at = opening - 1;
  while (BETWEEN_KEY_AND_VALUE[bytes[at]]) at -= 1;
  return bytes[at] === QUOTE && (bytes[at - 2] | 0x20) === 0x69 && (bytes[at - 1] | 0x20) === 0x64;
}

/**
 * The first place from `target` on that is not inside an escape or a character.
 * @param {Uint8Array} bytes
 * @param {number} first The string's first byte.
 * @param {number} target
 */
function safeCut(bytes, first, target) {
  // Whether a backslash opens an escape depends on how many come before it.
  let at = target - 5;
  while (at > first && bytes[at - 1] === BACKSLASH) at -= 1;
  while (at < target) at += bytes[at] !== BACKSLASH ? 1 : bytes[at + 1] === UNICODE_ESCAPE ? 6 : 2;
  for (const limit = at + 3; at < limit && (bytes[at] & 0xc0) === 0x80; ) at += 1;
  return at;
}

/**
 * Shortens one line in place.
 * @param {Uint8Array} bytes
 * @param {DataView} words The same bytes.
 * @param {number} start
 * @param {number} end
 * @returns {number} The line's new end, or -1 if it is not valid JSON.
 */
export function abridge(bytes, words, start, end) {
  let written = start;
  let keptFrom = start;
  for (let at = start; at < end; at += 1) {
    if (bytes[at] !== QUOTE) continue;
    const opening = at;
    at = closingQuote(bytes, words, opening + 1, end);
    if (at < 0) return -1;
    if (at - opening < WORTH_CUTTING || isId(bytes, opening)) continue;
    const headEnd = safeCut(bytes, opening + 1, opening + 1 + HEAD);
    const tailStart = safeCut(bytes, opening + 1, at - TAIL);
    if (written < keptFrom) bytes.copyWithin(written, keptFrom, headEnd);
    written += headEnd - keptFrom;
    keptFrom = tailStart;
  }
  if (written < keptFrom) bytes.copyWithin(written, keptFrom, end);
  return written + end - keptFrom;
}
