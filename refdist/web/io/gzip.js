// Unpacks gzip on a page. A file that was appended to has several members, and a browser's decompressor
// refuses whatever follows the first, so each gets a decompressor of its own.

/** @import { Chunk } from "./bytes.js" */

const GZIP_MARK = [0x1f, 0x8b, 0x08];
/** A member ends with its unpacked size. */
const SIZE_BYTES = 4;

/**
 * The same bytes, cut wherever a member may start. The mark also occurs by chance.
 * @param {AsyncIterable<Chunk>} chunks
 */
async function* cutAtMarks(chunks) {
  let held = new Uint8Array();
  for await (const chunk of chunks) {
    const bytes = new Uint8Array(held.length + chunk.length);
    bytes.set(held);
    bytes.set(chunk, held.length);
    const end = Math.max(0, bytes.length - GZIP_MARK.length + 1);
    let start = 0;
    for (let at = bytes.indexOf(GZIP_MARK[0], 1); at > 0; at = bytes.indexOf(GZIP_MARK[0], at + 1)) {
      if (!GZIP_MARK.every((byte, offset) => bytes[at + offset] === byte)) continue;
      yield bytes.subarray(start, at);
      start = at;
    }
    if (start < end) yield bytes.subarray(start, end);
    held = bytes.slice(end);
  }
  if (held.length) yield held;
}

class Member {
  #writer;
  #drained;
  #unpacked = 0;
  /** @type {number[]} */
  #lastBytes = [];
  /** @type {unknown} What `onChunk` threw. */
  #refusal;

  /** @param {(chunk: Uint8Array) => void} onChunk */
  constructor(onChunk) {
    const { readable, writable } = new DecompressionStream("gzip");
    const write = (/** @type {Uint8Array} */ chunk) => {
      this.#unpacked += chunk.length;
      try {
        onChunk(chunk);
      } catch (error) {
        this.#refusal = error;
        throw error;
      }
    };
    this.#writer = writable.getWriter();
    this.#drained = readable.pipeTo(new WritableStream({ write }));
    this.#drained.catch(() => {});
  }

  /**
   * @param {Chunk} piece
   * @returns {Promise<boolean>} False if the member was whole without it.
   */
  async takes(piece) {
    try {
      await this.#writer.write(piece);
    } catch (error) {
      await this.#drained.catch(() => {});
      const size = this.#lastBytes.reduceRight((sum, byte) => sum * 256 + byte, 0);
      if (!this.#refusal && this.#lastBytes.length && size === this.#unpacked % 2 ** 32) return false;
      throw this.#refusal ?? error;
    }
    this.#lastBytes = [...this.#lastBytes, ...piece.subarray(-SIZE_BYTES)].slice(-SIZE_BYTES);
    return true;
  }

  async finish() {
    this.#writer.close().catch(() => {});
    await this.#drained;
  }
}

/**
 * @param {AsyncIterable<Chunk>} chunks
 * @param {(chunk: Uint8Array) => void} onChunk
 * @throws If the file is damaged or cut short.
 */
export async function gunzip(chunks, onChunk) {
  let member = new Member(onChunk);
  for await (const piece of cutAtMarks(chunks)) {
    while (!(await member.takes(piece))) member = new Member(onChunk);
  }
  await member.finish();
}
