// Fetches pages by number, from the write-ahead log where it has them.

import { Unreadable } from "../bytes.js";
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
/** By the header's number, which is 0 until there is a table. */
const ENCODINGS = ["utf-8", "utf-8", "utf-16le", "utf-16be"];

/** @param {Uint8Array} bytes @param {number} at */
export const uint16 = (bytes, at) => (bytes[at] << 8) | bytes[at + 1];

/** @param {Uint8Array} bytes @param {number} at */
export const uint32 = (bytes, at) => uint16(bytes, at) * 0x10000 + uint16(bytes, at + 2);

/** @param {Blob} blob @param {number} start @param {number} length */
async function bytesAt(blob, start, length) {
  if (start < 0 || start + length > blob.size) throw new Unreadable("broken");
  return new Uint8Array(await blob.slice(start, start + length).arrayBuffer());
}

/**
 * @param {Blob} file
 * @param {Blob} [wal]
 * @returns {Promise<Pages>}
 */
export async function openPages(file, wal = new Blob()) {
  const header = await bytesAt(file, 0, FILE_HEADER_BYTES);
  const size = uint16(header, 16) === 1 ? 65_536 : uint16(header, 16);
  const usable = size - header[20];
  const isDatabase = String.fromCharCode(...header.subarray(0, MAGIC.length)) === MAGIC;
  if (!isDatabase || usable < LEAST_USABLE || size & (size - 1)) throw new Unreadable("broken");
  const logged = await committedPages(wal, size);

  /**
   * A read costs far more than its bytes do, so neighbours share one and all run at once.
   * @param {number[]} numbers
   */
  async function read(numbers) {
    /** @type {{blob: Blob, start: number, count: number}[]} */
    const runs = [];
    const sorted = numbers.toSorted((a, b) => a - b);
    for (const number of sorted) {
      const blob = logged.has(number) ? wal : file;
      const start = logged.get(number) ?? (number - 1) * size;
      const last = runs.at(-1);
      if (last?.blob === blob && last.start + last.count * size === start) last.count++;
      else runs.push({ blob, start, count: 1 });
    }
    const fetched = await Promise.all(
      runs.map(({ blob, start, count }) => bytesAt(blob, start, count * size)),
    );
    const found = new Map();
    let next = 0;
    for (const bytes of fetched)
      for (let at = 0; at < bytes.length; at += size)
        found.set(sorted[next++], bytes.subarray(at, at + usable));
    return numbers.map((number) => found.get(number));
  }

  const [first] = await read([1]);
  const encoding = ENCODINGS[uint32(first, 56)];
  if (!encoding) throw new Unreadable("broken");
  const decoder = new TextDecoder(encoding, { ignoreBOM: true });
  return { read, usable, most: file.size / size + logged.size, decoder };
}
