// Fetches pages by number, from the write-ahead log where it has them.

import { Unreadable } from "../bytes.js";
import { Spans } from "./spans.js";
import { committedPages } from "./wal.js";

/**
 * @typedef {object} Pages
 * @property {(numbers: number[]) => Promise<Uint8Array[]>} read Each without its reserved end.
 * @property {number} usable The bytes in such a page.
 * @property {number} most There are no more pages than this.
 * @property {TextDecoder} decoder
 */

export const FILE_HEADER_BYTES = 100;
const MAGIC = "SQLite format 3\0";
const LEAST_USABLE = 480;
/** Indexed by the header's encoding field, which is 0 in a database without tables. */
const ENCODINGS = ["utf-8", "utf-8", "utf-16le", "utf-16be"];

/** @param {Uint8Array} bytes @param {number} at */
export const uint16 = (bytes, at) => (bytes[at] << 8) | bytes[at + 1];

/** @param {Uint8Array} bytes @param {number} at */
export const uint32 = (bytes, at) => uint16(bytes, at) * 0x10000 + uint16(bytes, at + 2);

/**
 * @param {Blob} file
 * @param {Blob} [wal]
 * @returns {Promise<Pages>}
 */
export async function openPages(file, wal = new Blob()) {
  const [stored, log] = [new Spans(file), new Spans(wal)];
  const header = await stored.copy(0, FILE_HEADER_BYTES);
  const size = uint16(header, 16) === 1 ? 65_536 : uint16(header, 16);
  const usable = size - header[20];
  const isDatabase = String.fromCharCode(...header.subarray(0, MAGIC.length)) === MAGIC;
  if (!isDatabase || usable < LEAST_USABLE || size & (size - 1)) throw new Unreadable("broken");
  const logged = await committedPages(wal, size);

  /**
   * In the order of the file, so that no span is needed twice.
   * @param {number[]} numbers
   */
  async function read(numbers) {
    const places = numbers.map((number, index) => ({
      index,
      spans: logged.has(number) ? log : stored,
      start: logged.get(number) ?? (number - 1) * size,
    }));
    /** @type {Uint8Array[]} */
    const pages = new Array(numbers.length);
    for (const { index, spans, start } of places.sort((a, b) => a.start - b.start))
      pages[index] = (await spans.copy(start, size)).subarray(0, usable);
    return pages;
  }

  const [first] = await read([1]);
  const encoding = ENCODINGS[uint32(first, 56)];
  if (!encoding) throw new Unreadable("broken");
  const decoder = new TextDecoder(encoding, { ignoreBOM: true });
  return { read, usable, most: file.size / size + logged.size, decoder };
}
