// Streams a log as UTF-8, whether it is stored so, compressed, or as PowerShell's UTF-16.

import { isGzip, isZstd, Unreadable } from "./bytes.js";
import { gunzip } from "./gzip.js";

/** @import { Chunk } from "./bytes.js" */

const ENCODING_BY_MARK = new Map([
  [0xfffe, "utf-16le"],
  [0xfeff, "utf-16be"],
]);

/**
 * @param {AsyncIterable<Chunk>} chunks
 * @param {(chunk: Uint8Array) => void} onChunk
 */
async function unzstd(chunks, onChunk) {
  let stream;
  try {
    stream = new DecompressionStream(/** @type {CompressionFormat} */ ("zstd"));
  } catch {
    throw new Unreadable("compressed");
  }
  const iterator = chunks[Symbol.asyncIterator]();
  const packed = new ReadableStream({
    async pull(controller) {
      const { value, done } = await iterator.next();
      return done ? controller.close() : controller.enqueue(value.slice());
    },
  });
  await packed.pipeThrough(stream).pipeTo(new WritableStream({ write: onChunk }));
}

/**
 * @param {AsyncGenerator<Chunk, void>} stored One file's chunks.
 * @param {(chunk: Uint8Array) => void} onChunk Must not keep the chunk.
 * @param {(storedBytes: number) => void} onProgress
 * @throws {Unreadable} Or the decompressor's own error.
 */
export async function streamUtf8(stored, onChunk, onProgress) {
  try {
    const { value: first } = await stored.next();
    if (!first) return;
    const chunks = (async function* () {
      for (let chunk = /** @type {Chunk | void} */ (first); chunk; chunk = (await stored.next()).value) {
        onProgress(chunk.length);
        yield chunk;
      }
    })();
    if (isGzip(first)) return await gunzip(chunks, onChunk);
    if (isZstd(first)) return await unzstd(chunks, onChunk);
    // FileReader would hold all of a large log at once.
    const encoding = ENCODING_BY_MARK.get((first[0] << 8) | first[1]);
    const decoder = encoding && new TextDecoder(encoding);
    for await (const chunk of chunks)
      onChunk(decoder ? new TextEncoder().encode(decoder.decode(chunk, { stream: true })) : chunk);
  } finally {
    await stored.return();
  }
}
