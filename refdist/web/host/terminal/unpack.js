// Unpacks with Deno's own zlib, which is several times as fast as what a page has, and knows zstd.

/** @import { Chunk } from "../../io/bytes.js" */
import { pipeline } from "node:stream";
import { createGunzip, createZstdDecompress } from "node:zlib";
import { Unreadable } from "../../io/bytes.js";

const OPTIONS = { chunkSize: 1 << 18 };

/**
 * Node's buffers do not copy when they are sliced, and the readers count on a copy.
 * @param {AsyncIterable<Chunk>} chunks
 */
async function* copies(chunks) {
  for await (const chunk of chunks) yield new Uint8Array(chunk);
}

/**
 * @param {AsyncIterable<Chunk>} packed
 * @param {number} size
 * @throws If it is damaged or cut short.
 */
export async function* gunzip(packed, size) {
  const unpacking = pipeline(copies(packed), createGunzip(OPTIONS), () => {});
  yield* copies(unpacking);
  if (unpacking.bytesWritten < size) throw new Unreadable("broken");
}

/**
 * A decompressor stops after one frame, and does not complain if that is cut short. So each frame gets
 * its own, and a spare byte at the end shows a cut: only an unfinished frame takes it.
 * @param {Chunk} packed
 * @throws If it is damaged or cut short.
 */
export async function* unzstd(packed) {
  const padded = new Uint8Array(packed.length + 1);
  padded.set(packed);
  for (let at = 0; at < packed.length; ) {
    const unpacking = createZstdDecompress(OPTIONS);
    // Past the first chunk, Deno throws for damage outside the stream, which would end the process.
    const intoStream = (/** @type {ErrorEvent} */ event) => {
      if (!event.message.includes("Zstd")) return;
      event.preventDefault();
      unpacking.destroy(event.error);
    };
    addEventListener("error", intoStream);
    try {
      unpacking.end(padded.subarray(at));
      yield* copies(unpacking);
    } finally {
      removeEventListener("error", intoStream);
    }
    at += unpacking.bytesWritten;
    if (at > packed.length) throw new Unreadable("broken");
  }
}
