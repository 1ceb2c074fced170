// Streams a log as UTF-8, whether it is stored so, compressed, or as PowerShell's UTF-16.

import { isGzip, isZstd, Unreadable } from "./bytes.js";
import { Inflate } from "./vendor/pako.js";

/** @import { Chunk } from "./bytes.js" */
/** @typedef {(chunks: AsyncIterable<Chunk>, onChunk: (chunk: Uint8Array) => void) => Promise<void>} Unpack */

const ENCODING_BY_MARK = new Map([
  [0xfffe, "utf-16le"],
  [0xfeff, "utf-16be"],
]);

/** @type {Unpack} Not DecompressionStream, which refuses a gzip that was appended to. */
async function gunzip(chunks, onChunk) {
  let inflate;
  for await (const chunk of chunks) {
    // It goes on to an appended part by itself, unless that starts a chunk.
    if (!inflate || inflate.ended) inflate = new Inflate({ chunkSize: 1 << 18 });
    inflate.onData = onChunk;
    if (!inflate.push(chunk) || inflate.strm.avail_in) throw new Unreadable("broken");
  }
  if (!inflate?.ended) throw new Unreadable("broken");
}

/** @type {Unpack} */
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
