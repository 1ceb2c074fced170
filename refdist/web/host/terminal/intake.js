// Hands the engine the files, folders and text that a command names.

/** @import { Reading } from "../../core/reading.js" */
/** @import { PickedFile, Skipped } from "../../core/records.js" */
/** @import { Context } from "../../intake/read.js" */
/** @import { Given } from "../../intake/sources.js" */
import { notice } from "../../core/notice.js";
import { readGiven, unread } from "../../intake/read.js";
import { DiskFile, stampOf } from "./disk-file.js";
import { causeOf, walk } from "./walk.js";

/**
 * @typedef {{path: string, name?: string} | {text: string}} Argument `name` is what the user called the path.
 * @typedef {{at: number, name?: string, reading: Reading}} Input `at` is the index of its argument.
 */

/** Python writes what is piped to a file of this name. */
const PIPED = "piped";

export class Intake {
  /** @type {Input[]} All but the logs. */
  inputs = [];
  /** @type {PickedFile[][]} The logs, which are measured together. */
  picks = [];
  /** @type {Skipped[]} Folders that could not be listed. */
  closed = [];
  /** The index of the last argument with logs. */
  logsAt = -1;
  /** @type {Map<File, number>} The named files, which are identified together: their neighbours tell what they are. */
  #named = new Map();
  #context;

  /** @param {Promise<Context>} context */
  constructor(context) {
    this.#context = context;
  }

  /** @param {Argument[]} given Oldest first. */
  async take(given) {
    for (const [at, argument] of given.entries()) {
      const ready = "text" in argument ? argument : this.#locate(argument, at);
      if (ready) await this.#read(ready, at);
    }
    if (this.#named.size) await this.#read({ files: Array.from(this.#named.keys(), asPicked) }, 0);
  }

  /**
   * No file is opened here, since it may be a private one.
   * @param {{path: string, name?: string}} argument
   * @param {number} at
   * @returns {Given | undefined} A folder or a pipe. A named file waits for the others.
   */
  #locate({ path: location, name = location }, at) {
    try {
      const { isFile, isDirectory } = Deno.statSync(location);
      if (isDirectory) return this.#folder(location, at);
      if (!isFile) throw new Error("it is neither a file nor a folder; pipe it in, and name `-`");
    } catch (error) {
      this.inputs.push({ at, name, reading: unread(notice("notOpened", { cause: causeOf(error) })) });
      return undefined;
    }
    const file = new DiskFile(location).asFile;
    if (file.name === PIPED) return { files: [asPicked(file)] };
    this.#named.set(file, at);
    if (stampOf(`${location}-wal`).size) this.#named.set(new DiskFile(`${location}-wal`).asFile, at);
    return undefined;
  }

  /**
   * @param {string} location
   * @param {number} at
   */
  #folder(location, at) {
    const { files, closed } = walk(location);
    for (const { path, cause } of closed) {
      this.inputs.push({ at, name: path, reading: unread(notice("notOpened", { cause })) });
      this.closed.push({ path, reason: "unreadable" });
    }
    return { files, folder: true };
  }

  /**
   * @param {Given} given
   * @param {number} index Of the argument, for all but named files.
   */
  async #read(given, index) {
    const parts = await readGiven(given, this.#context);
    if (parts.length === 0) parts.push({ kind: "unreadable", reading: unread(notice("emptyInput")) });
    for (const part of parts) {
      const file = part.file ?? (part.kind === "logs" ? part.files.at(-1)?.file : undefined);
      const at = (file && this.#named.get(file)) ?? index;
      if (part.kind === "logs") {
        this.picks.push(part.files);
        this.logsAt = Math.max(this.logsAt, at);
      } else
        this.inputs.push({ at, name: file?.name === PIPED ? undefined : file?.name, reading: part.reading });
    }
  }
}

/** @param {File} file */
const asPicked = (file) => ({ file, path: file.name });
