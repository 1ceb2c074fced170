// Decodes the values of one row.

import { Unreadable } from "../bytes.js";

const FLOAT = 7;
const FIRST_STRING = 12;
/** The bytes that each type of a fixed size takes: null, six integers, a float, and the constants 0 and 1. */
const SIZES = [0, 1, 2, 3, 4, 6, 8, 8, 0, 0];
const CONSTANTS = new Map([
  [0, null],
  [8, 0],
  [9, 1],
]);

export class Cursor {
  /** @param {Uint8Array} bytes @param {number} at */
  constructor(bytes, at) {
    this.bytes = bytes;
    this.at = at;
  }

  /** @param {number} length */
  take(length) {
    if (!(length >= 0 && this.at + length <= this.bytes.length)) throw new Unreadable("broken");
    this.at += length;
    return this.bytes.subarray(this.at - length, this.at);
  }

  /** Up to nine bytes, of which all but the ninth give seven bits. Only a rowid can be negative. */
  varint() {
    let value = 0;
    for (let count = 0; count < 9; count++) {
      const byte = this.bytes[this.at++];
      if (byte === undefined) break;
      if (count === 8) return this.#signed(this.at - 9);
      value = value * 128 + (byte & 127);
      if (byte < 128) return value;
    }
    throw new Unreadable("broken");
  }

  /** @param {number} start */
  #signed(start) {
    const high = this.bytes
      .subarray(start, start + 8)
      .reduce((sum, byte) => (sum << 7n) | BigInt(byte & 127), 0n);
    return Number(BigInt.asIntN(64, (high << 8n) | BigInt(this.bytes[start + 8])));
  }
}

/**
 * @param {number} type
 * @param {Cursor} body
 * @param {TextDecoder} decoder
 */
function nextValue(type, body, decoder) {
  if (type >= FIRST_STRING) {
    const bytes = body.take(Math.floor((type - FIRST_STRING) / 2));
    return type % 2 ? decoder.decode(bytes) : bytes.slice();
  }
  const bytes = body.take(SIZES[type]);
  if (bytes.length === 0) return CONSTANTS.get(type);
  if (bytes.length < 8) return bytes.reduce((sum, byte) => sum * 256 + byte, bytes[0] < 128 ? 0 : -1);
  const view = new DataView(bytes.buffer, bytes.byteOffset, 8);
  return type === FLOAT ? view.getFloat64(0) : Number(view.getBigInt64(0));
}

/**
 * @param {Uint8Array} payload
 * @param {TextDecoder} decoder
 */
export function valuesOf(payload, decoder) {
  const types = new Cursor(payload, 0);
  const headerEnd = types.varint();
  const body = new Cursor(payload, headerEnd);
  const values = [];
  while (types.at < headerEnd) values.push(nextValue(types.varint(), body, decoder));
  if (types.at !== headerEnd || body.at !== payload.length) throw new Unreadable("broken");
  return values;
}
