// Finds the pages that a write-ahead log replaces. Its checksum runs through every frame, so all are
// summed, but none is decoded here.

import { Unreadable } from "../bytes.js";

const HEADER_BYTES = 32;
const FRAME_HEADER_BYTES = 24;
const LITTLE_ENDIAN_MAGIC = 0x377f0682;
const BIG_ENDIAN_MAGIC = 0x377f0683;
const READ_BYTES = 1 << 22;

class Checksum {
  first = 0;
  second = 0;

  /** @param {boolean} littleEndian */
  constructor(littleEndian) {
    this.littleEndian = littleEndian;
  }

  /** @param {DataView} view @param {number} start @param {number} length */
  add(view, start, length) {
    let { first, second, littleEndian } = this;
    for (let at = start; at < start + length; at += 8) {
      first = (first + view.getInt32(at, littleEndian) + second) | 0;
      second = (second + view.getInt32(at + 4, littleEndian) + first) | 0;
    }
    this.first = first;
    this.second = second;
  }

  /** @param {DataView} view @param {number} at */
  isStored(view, at) {
    return this.first === view.getInt32(at) && this.second === view.getInt32(at + 4);
  }
}

/**
 * The log ends at the first frame that is torn, or left over from an earlier log.
 * @param {Blob} wal
 * @param {number} pageSize
 * @returns {Promise<Map<number, number>>} Where in the log each page's last committed version starts.
 */
export async function committedPages(wal, pageSize) {
  /** @type {Map<number, number>} */
  const committed = new Map();
  if (wal.size === 0) return committed;
  if (wal.size < HEADER_BYTES) throw new Unreadable("broken");
  const header = new DataView(await wal.slice(0, HEADER_BYTES).arrayBuffer());
  const magic = header.getUint32(0);
  const checksum = new Checksum(magic === LITTLE_ENDIAN_MAGIC);
  checksum.add(header, 0, 24);
  const isLog = magic === LITTLE_ENDIAN_MAGIC || magic === BIG_ENDIAN_MAGIC;
  if (!isLog || header.getUint32(8) !== pageSize || !checksum.isStored(header, 24))
    throw new Unreadable("broken");

  const salts = header.getBigUint64(16);
  const frameSize = FRAME_HEADER_BYTES + pageSize;
  const step = Math.floor(READ_BYTES / frameSize) * frameSize;
  /** @type {Map<number, number>} */
  const pending = new Map();
  for (let start = HEADER_BYTES; start < wal.size; start += step) {
    const frames = new DataView(await wal.slice(start, start + step).arrayBuffer());
    for (let at = 0; at + frameSize <= frames.byteLength; at += frameSize) {
      checksum.add(frames, at, 8);
      checksum.add(frames, at + FRAME_HEADER_BYTES, pageSize);
      if (frames.getBigUint64(at + 8) !== salts || !checksum.isStored(frames, at + 16)) return committed;
      pending.set(frames.getUint32(at), start + at + FRAME_HEADER_BYTES);
      const isCommit = frames.getUint32(at + 4) !== 0;
      if (!isCommit) continue;
      for (const [number, offset] of pending) committed.set(number, offset);
      pending.clear();
    }
  }
  return committed;
}
