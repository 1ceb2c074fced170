// Reads several files through one stream. Opening a stream costs the browser about as much as
// reading a small log does, and most logs are small.

import { storedChunks, Unreadable } from "../io/bytes.js";
import { readFile } from "./read-file.js";

/** @import { Chunk } from "../io/bytes.js" */
/** @import { PickedFile, ReadFile, Skipped } from "../core/records.js" */

const DATABASE_NAME = /\.(db|sqlite3?)$/i;

class JoinedFiles {
  #chunks;
  /** @type {Chunk} */
  #rest = new Uint8Array();
  #position = 0;

  /** @param {File[]} files */
  constructor(files) {
    this.#chunks = storedChunks(new Blob(files));
  }

  /**
   * @param {number} end Where the current file ends, counted from the start of the first.
   * @returns {AsyncGenerator<Chunk, void>}
   */
  async *chunksUpTo(end) {
    while (this.#position < end) {
      if (this.#rest.length === 0) {
        const { value } = await this.#chunks.next();
        if (!value) throw new Unreadable("changed");
        this.#rest = value;
      }
      const chunk = this.#rest.subarray(0, end - this.#position);
      this.#rest = this.#rest.subarray(chunk.length);
      this.#position += chunk.length;
      yield chunk;
    }
  }

  /** @param {number} end */
  async skipTo(end) {
    for await (const _ of this.chunksUpTo(end));
  }

  /** False if bytes are left over: a file has grown, and those after it were cut in the wrong places. */
  async isUsedUp() {
    return this.#rest.length === 0 && Boolean((await this.#chunks.next()).done);
  }

  close() {
    return this.#chunks.return();
  }
}

/**
 * @param {PickedFile[]} batch
 * @returns {Promise<(ReadFile | Skipped)[]>} Empty if any file changed: the stream does not say which.
 */
async function readJoined(batch) {
  const joined = new JoinedFiles(batch.map(({ file }) => file));
  const results = [];
  let end = 0;
  try {
    for (const picked of batch) {
      end += picked.file.size;
      results.push(await readFile(picked, () => {}, joined.chunksUpTo(end)));
      await joined.skipTo(end);
    }
    return (await joined.isUsedUp()) ? results : [];
  } catch {
    return [];
  } finally {
    await joined.close();
  }
}

/**
 * @param {PickedFile[]} batch
 * @param {(bytes: number) => void} onProgress Only for files that are read alone.
 */
export async function readBatch(batch, onProgress) {
  // The stream would pass over every byte of a database, which is read by its pages.
  const streamed = batch.filter(({ path, wal }) => !wal && !DATABASE_NAME.test(path));
  const joined = streamed.length > 1 ? await readJoined(streamed) : [];
  const results = [];
  for (const picked of batch) {
    const result = joined[streamed.indexOf(picked)];
    // A file that gave nothing in the joined stream is read again alone, which finds the true reason.
    results.push(result && "threads" in result ? result : await readFile(picked, onProgress));
  }
  return results;
}
