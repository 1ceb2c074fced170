// Streams a file as UTF-8 bytes, unpacking or converting it where its first bytes call for that.

import { gunzip, isGzip } from "./gzip.js";

/** @import { SkipReason } from "../core/records.js" */
/** @typedef {Uint8Array<ArrayBuffer>} Chunk */

/**
 * @typedef {object} ChunkReader
 * @property {(into: Chunk, options: {min: number}) => Promise<ReadableStreamReadResult<Chunk>>} read
 * @property {() => Promise<void>} cancel
 */

const CHUNK_BYTES = 1 << 20;
const ZSTD_MARK = [0x28, 0xb5, 0x2f, 0xfd];
// A byte order mark, or "{". Windows PowerShell writes UTF-16 when output is redirected.
const UTF16_STARTS = new Map([
  [0xfffe, "utf-16le"],
  [0x7b00, "utf-16le"],
  [0xfeff, "utf-16be"],
  [0x007b, "utf-16be"],
]);

/** @param {Uint8Array} start */
export const isZstd = (start) => ZSTD_MARK.every((byte, at) => start[at] === byte);

export class Unreadable extends Error {
  /** @param {SkipReason} reason */
  constructor(reason) {
    super(reason);
    this.reason = reason;
  }
}

// Chromium can collect a reader that only a pending read refers to, and the read then never ends.
const activeReaders = new Set();

/** @type {ArrayBuffer[]} Fresh memory for each chunk costs more than reading it does. */
const spareBuffers = [];

/**
 * Each chunk is valid only until the next is asked for.
 * @param {Blob & {chunks?: () => AsyncGenerator<Chunk, void>}} file Outside a browser, it reads itself.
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
      // A read takes the buffer away and hands it back under its result.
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

/**
 * @param {Uint8Array} start
 * @returns {((stored: ReadableStream) => ReadableStream<Uint8Array>) | undefined}
 */
function conversionFor(start) {
  if (isZstd(start)) {
    try {
      const unpack = new DecompressionStream(/** @type {CompressionFormat} */ ("zstd"));
      return (stored) => stored.pipeThrough(unpack);
    } catch {
      throw new Unreadable("compressed");
    }
  }
  const encoding = UTF16_STARTS.get((start[0] << 8) | start[1]);
  if (!encoding) return undefined;
  return (stored) => stored.pipeThrough(new TextDecoderStream(encoding)).pipeThrough(new TextEncoderStream());
}

/**
 * @param {AsyncGenerator<Chunk, void>} chunks One file's, as stored.
 * @param {(chunk: Uint8Array) => void} onChunk Must not keep the chunk.
 * @param {(storedBytes: number) => void} onProgress
 * @throws {Unreadable} Or the decompressor's own error.
 */
export async function streamBytes(chunks, onChunk, onProgress) {
  async function nextChunk() {
    const { value } = await chunks.next();
    if (value) onProgress(value.length);
    return value;
  }
  try {
    let chunk = await nextChunk();
    if (chunk && isGzip(chunk)) {
      const packed = async function* () {
        for (; chunk; chunk = await nextChunk()) yield chunk;
      };
      return await gunzip(packed(), onChunk);
    }
    const convert = chunk && conversionFor(chunk);
    if (!convert) {
      for (; chunk; chunk = await nextChunk()) onChunk(chunk);
      return;
    }
    const stored = new ReadableStream({
      async pull(controller) {
        if (!chunk) return controller.close();
        controller.enqueue(chunk.slice());
        chunk = await nextChunk();
      },
    });
    await convert(stored).pipeTo(new WritableStream({ write: onChunk }));
  } finally {
    await chunks.return();
  }
}
