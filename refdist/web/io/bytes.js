// Reads a file's bytes as they are stored, a chunk at a time.

/** @import { SkipReason } from "../core/records.js" */
/** @typedef {Uint8Array<ArrayBuffer>} Chunk */

/**
 * @typedef {object} ChunkReader
 * @property {(into: Chunk, options: {min: number}) => Promise<ReadableStreamReadResult<Chunk>>} read
 * @property {() => Promise<void>} cancel
 */

const CHUNK_BYTES = 1 << 20;

/** @param {Uint8Array} start A file's first bytes. */
const markIn = (start) => String.fromCharCode(...start.subarray(0, 4));

/** @param {Uint8Array} start */
export const isGzip = (start) => markIn(start).startsWith("\x1f\x8b\x08");

/** @param {Uint8Array} start pzstd opens with a frame that is to be skipped, which has the second mark. */
export const isZstd = (start) => ["\x28\xb5\x2f\xfd", "\x50\x2a\x4d\x18"].includes(markIn(start));

/** @param {Uint8Array} start */
export const isPacked = (start) => isGzip(start) || isZstd(start);

export class Unreadable extends Error {
  /**
   * @param {SkipReason} reason
   * @param {import("../core/notice.js").Coded} [problem]
   */
  constructor(reason, problem) {
    super(reason);
    this.reason = reason;
    this.problem = problem;
  }
}

// Keeps readers alive: Chromium may garbage-collect one in mid-read, and that read never ends.
const activeReaders = new Set();

/** @type {ArrayBuffer[]} Reused, as allocating a chunk takes longer than reading it. */
const spareBuffers = [];

/**
 * Each chunk is valid only until the next is asked for.
 * @param {Blob & {chunks?: () => AsyncGenerator<Chunk, void>}} file The terminal's files have `chunks`.
 * @returns {AsyncGenerator<Chunk, void>}
 */
export async function* storedChunks(file) {
  if (file.chunks) return yield* file.chunks();
  let buffer = spareBuffers.pop() ?? new ArrayBuffer(CHUNK_BYTES);
  let remaining = file.size;
  const reader = openReader(file);
  activeReaders.add(reader);
  try {
    for (;;) {
      const min = Math.max(1, Math.min(remaining, CHUNK_BYTES));
      const { value, done } = await reader.read(new Uint8Array(buffer), { min });
      // Reading detaches the buffer, and returns the same memory as `value.buffer`.
      if (value && !buffer.byteLength) buffer = value.buffer;
      if (done) break;
      remaining -= value.length;
      yield value;
    }
  } catch {
    // Browsers refuse a file that was written to after it was picked, each with another error.
    throw new Unreadable("changed");
  } finally {
    if (remaining > 0) reader.cancel().catch(() => {});
    activeReaders.delete(reader);
    if (buffer.byteLength) spareBuffers.push(buffer);
  }
  if (remaining > 0) throw new Unreadable("changed");
}

/**
 * @param {Blob} file
 * @returns {ChunkReader}
 */
function openReader(file) {
  try {
    return file.stream().getReader({ mode: "byob" });
  } catch {
    // Not every browser can read into a given buffer. This reader ignores it.
    return file.stream().getReader();
  }
}
