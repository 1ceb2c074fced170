// Turns paths and piped text into readings, as the page does with picks and pastes.

/** @import { Reading } from "../../core/reading.js" */
/** @import { Extent, Filter, PickedFile, Skipped } from "../../core/records.js" */
/** @import { Catalog } from "../../core/types.js" */
import { readLink, textOf, unread, withheld } from "../given.js";
import { fragmentIn } from "../precedence.js";
import { DiskFile, stampOf } from "./disk-file.js";
import { causeOf, walk } from "./walk.js";

/**
 * @typedef {{path: string} | {text: string}} Source
 * @typedef {{at: number, name?: string, reading: Reading, extent?: Extent}} Input `at` is the place of its source.
 */

export class Intake {
  /** @type {Input[]} All but the logs. */
  inputs = [];
  /** @type {PickedFile[][]} The logs, which are measured together. */
  picks = [];
  /** @type {Skipped[]} Folders that could not be listed. */
  closed = [];
  /** The place of the newest logs. */
  logsAt = -1;
  #context;

  /** @param {{catalog: Catalog, filter: Filter}} context */
  constructor(context) {
    this.#context = context;
  }

  /** @param {Source[]} sources Oldest first. */
  async take(sources) {
    /** @type {Map<File, number>} Files are sorted together, since their neighbours tell what they are. */
    const loose = new Map();
    for (const [at, source] of sources.entries()) {
      if ("text" in source) await this.#text(source.text, at);
      else for (const file of this.#path(source.path, at)) loose.set(file.asFile, at);
    }
    if (loose.size) await this.#files(loose);
  }

  /**
   * @param {string} location
   * @param {number} at
   * @returns {DiskFile[]} The loose files that it stands for.
   */
  #path(location, at) {
    try {
      const { isFile, isDirectory } = Deno.statSync(location);
      if (isDirectory) this.#folder(location, at);
      else if (!isFile) throw new Error("it is neither a file nor a folder; pipe it in, and name `-`");
      else Deno.openSync(location).close();
      const wal = isFile && stampOf(`${location}-wal`).size ? [`${location}-wal`] : [];
      return isFile ? [location, ...wal].map((each) => new DiskFile(each)) : [];
    } catch (error) {
      this.inputs.push({ at, name: location, reading: unread(`Not read: ${causeOf(error)}.`) });
      return [];
    }
  }

  /**
   * @param {string} location
   * @param {number} at
   */
  #folder(location, at) {
    const { files, closed } = walk(location);
    this.#addLogs(files, at);
    for (const { path, cause } of closed) {
      this.inputs.push({ at, name: path, reading: unread(`Not read: ${cause}.`) });
      this.closed.push({ path, reason: "changed" });
    }
  }

  /** @param {Map<File, number>} places */
  async #files(places) {
    const { sortPicked } = await import("../picked.js");
    const picked = Array.from(places.keys(), (file) => ({ file, path: file.name }));
    const { logs, texts, unopened } = await sortPicked(picked, false, this.#context.catalog);
    const placeOf = (/** @type {File} */ file) => places.get(file) ?? 0;
    for (const file of texts) {
      const text = await textOf(file);
      if (typeof text === "string") await this.#text(text, placeOf(file), file.name);
      else this.inputs.push({ at: placeOf(file), name: file.name, reading: text });
    }
    if (unopened.length) this.inputs.push({ at: 0, reading: withheld(unopened) });
    if (logs.length) this.#addLogs(logs, placeOf(logs[logs.length - 1].file));
  }

  /**
   * @param {string} text
   * @param {number} at
   * @param {string} [name]
   */
  async #text(text, at, name) {
    const fragment = fragmentIn(text);
    const readings = fragment
      ? [await readLink(fragment, this.#context.catalog)]
      : await (await import("../../paste/text.js")).readText(text, this.#context);
    if (readings.length === 0) readings.push(unread("The piped input is empty."));
    for (const reading of readings) {
      if (reading.logText === undefined) this.inputs.push({ at, name, reading, extent: reading.extent });
      else this.#addLogs([{ file: new File([reading.logText], "piped"), path: name ?? "piped" }], at);
    }
  }

  /**
   * @param {PickedFile[]} files
   * @param {number} at
   */
  #addLogs(files, at) {
    this.picks.push(files);
    this.logsAt = Math.max(this.logsAt, at);
  }
}
