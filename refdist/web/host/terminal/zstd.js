// Unpacks zstd. The decompressor may stop in silence after the first frame, or where a frame is cut
// short, so the frames are found here. The format: https://www.rfc-editor.org/rfc/rfc8878#section-3.1

/** @import { Chunk } from "../../io/bytes.js" */
import { createZstdDecompress } from "node:zlib";
import { isZstd, Unreadable } from "../../io/bytes.js";

const CHUNK_BYTES = 1 << 18;
const MARK_BYTES = 4;
const BLOCK_HEADER_BYTES = 3;
const CHECKSUM_BYTES = 4;
const ONE_BYTE_REPEATED = 1;

/** @param {Chunk} bytes From the start of a frame. */
function frameLength(bytes) {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const flags = view.getUint8(MARK_BYTES);
  const isSkippable = !isZstd(bytes);
  if (isSkippable) return MARK_BYTES + 4 + view.getUint32(MARK_BYTES, true);
  const isOneSegment = (flags >> 5) & 1;
  const [windowBytes, dictionaryBytes] = [1 - isOneSegment, [0, 1, 2, 4][flags & 3]];
  let at = MARK_BYTES + 1 + windowBytes + dictionaryBytes + [isOneSegment, 2, 4, 8][flags >> 6];
  for (let isLast = 0; !isLast; ) {
    const header = view.getUint16(at, true) | (view.getUint8(at + 2) << 16);
    isLast = header & 1;
    at += BLOCK_HEADER_BYTES + (((header >> 1) & 3) === ONE_BYTE_REPEATED ? 1 : header >> 3);
  }
  return at + (flags & 4 ? CHECKSUM_BYTES : 0);
}

/**
 * @param {Chunk} packed
 * @returns {AsyncGenerator<Chunk, void>}
 * @throws If it is damaged or cut short.
 */
export async function* unzstd(packed) {
  for (let rest = packed; rest.length; ) {
    const length = frameLength(rest);
    if (length > rest.length) throw new Unreadable("broken");
    const unpacking = createZstdDecompress({ chunkSize: CHUNK_BYTES });
    unpacking.end(rest.subarray(0, length));
    // Node's buffers do not copy when they are sliced, and the readers count on a copy.
    for await (const chunk of unpacking) yield new Uint8Array(chunk);
    rest = rest.subarray(length);
  }
}
