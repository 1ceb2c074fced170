// A file on disk, with as much of the browser's File as the readers use. Its size is taken once, so
// whatever an agent appends during the read is left out.

/** @import { Chunk } from "../../io/bytes.js" */
import { isGzip, isZstd, Unreadable } from "../../io/bytes.js";
import { pauseIfDue } from "./pause.js";

/** @typedef {{size: number, lastModified: number}} Stamp */

const CHUNK_BYTES = 1 << 20;

/** @type {Chunk[]} */
const spareBuffers = [];

// Node's modules are slow to load, and few logs are compressed.
const unpacker = () => import("./unpack.js");

/**
 * @param {string} location
 * @returns {Stamp} Zero for a file that has gone, which is reported when it is opened.
 */
export function stampOf(location) {
  try {
    const { size, mtime } = Deno.statSync(location);
    return { size, lastModified: mtime?.getTime() ?? 0 };
  } catch {
    return { size: 0, lastModified: 0 };
  }
}

/**
 * @param {string} location
 * @param {number} start
 * @param {Chunk} into
 */
function readAt(location, start, into) {
  /** @type {Deno.FsFile | undefined} */
  let file;
  let filled = 0;
  try {
    file = Deno.openSync(location);
    if (start) file.seekSync(start, Deno.SeekMode.Start);
    while (filled < into.length) {
      const count = file.readSync(into.subarray(filled));
      if (!count) break;
      filled += count;
    }
  } catch {
    throw new Unreadable("unreadable");
  } finally {
    file?.close();
  }
  if (filled < into.length) throw new Unreadable("changed");
  return into;
}

export class DiskFile {
  #stamp;
  #start;

  /**
   * @param {string} location
   * @param {Stamp} [stamp] Most files of a folder are never opened, so it is taken only when needed.
   */
  constructor(location, stamp, start = 0) {
    this.location = location;
    this.#stamp = stamp;
    this.#start = start;
  }

  get stamp() {
    this.#stamp ??= stampOf(this.location);
    return this.#stamp;
  }

  get name() {
    return this.location.split(Deno.build.os === "windows" ? /[\\/]/ : "/").findLast(Boolean) ?? "";
  }

  get size() {
    return this.stamp.size;
  }

  get lastModified() {
    return this.stamp.lastModified;
  }

  /** For the readers, which are written for a browser. */
  get asFile() {
    return /** @type {File} */ (/** @type {unknown} */ (this));
  }

  slice(start = 0, end = this.size) {
    const size = Math.max(0, Math.min(end, this.size) - start);
    return new DiskFile(this.location, { ...this.stamp, size }, this.#start + start);
  }

  async bytes() {
    await pauseIfDue();
    return readAt(this.location, this.#start, new Uint8Array(this.size));
  }

  async arrayBuffer() {
    return (await this.bytes()).buffer;
  }

  async text() {
    return new TextDecoder().decode(await this.bytes());
  }

  /**
   * Each chunk is valid only until the next is asked for.
   * @returns {AsyncGenerator<Chunk, void>}
   */
  async *chunks({ unpack = true } = {}) {
    const buffer = spareBuffers.pop() ?? new Uint8Array(CHUNK_BYTES);
    try {
      let at = 0;
      do {
        await pauseIfDue();
        const chunk = readAt(this.location, this.#start + at, buffer.subarray(0, this.size - at));
        if (at === 0 && unpack && isZstd(chunk)) return yield* (await unpacker()).unzstd(await this.bytes());
        if (at === 0 && unpack && isGzip(chunk))
          return yield* (await unpacker()).gunzip(this.chunks({ unpack: false }), this.size);
        if (chunk.length) yield chunk;
        at += chunk.length;
      } while (at < this.size);
    } finally {
      spareBuffers.push(buffer);
    }
  }
}
