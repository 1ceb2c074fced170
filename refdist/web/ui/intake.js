// Sends each thing that the reader gives to the reader for it: text, files, logs or a link.

import { exampleReading } from "../compare/example.js";
import { hasFigures } from "../core/reading.js";
/** @import { Catalog } from "../core/types.js" */
/** @import { Reading } from "../core/reading.js" */
/** @import { Input, Inputs } from "./inputs.js" */
import { readInWorker } from "../host/text.js";
import { decodeText } from "../io/decode.js";
import { MAX_TEXT_BYTES } from "../paste/limits.js";
import { readText } from "../paste/text.js";

/** @typedef {import("../core/records.js").PickedFile} Picked */

const IN_A_WORKER_FROM = 200_000;
const HEAD_BYTES = 256_000;
const MAX_TEXT_FILES = 50;
const ARCHIVE_NAME = /\.(gz|tgz|zip|xz|bz2|7z|tar)$/i;
const LOG_NAME = /\.(jsonl|zst)$/i;

/**
 * @param {string} problem
 * @returns {Reading[]}
 */
const unread = (problem) => [{ format: "unread", label: "Not read", figures: [], problems: [problem] }];

/** @param {Reading[]} readings */
const isLog = (readings) => readings.some(({ format }) => format === "logs");

/** @param {File} file */
const isReadable = (file) =>
  file
    .slice(0, 1)
    .arrayBuffer()
    .then(Boolean, () => false);

export class Intake {
  #inputs;
  #context;
  /** @type {Picked[]} */
  #pickedLogs = [];

  /**
   * @param {Inputs} inputs
   * @param {{catalog: Catalog, metric?: string}} context
   */
  constructor(inputs, context) {
    this.#inputs = inputs;
    this.#context = context;
  }

  /**
   * Turns a failure, such as a script that would not load, into a message.
   * @param {Input} input
   * @param {() => Promise<void> | void} work
   */
  async guard(input, work) {
    try {
      await work();
    } catch (error) {
      const changed = error instanceof DOMException && error.name.startsWith("Not");
      const cause = changed ? "it changed or moved after it was picked. Pick it again" : String(error);
      this.#finish(input, unread(`This could not be read: ${cause}.`));
    }
  }

  /**
   * @param {Input} input
   * @param {string} text
   */
  async text(input, text) {
    const readings = await this.#read(input, text);
    if (!isLog(readings)) return this.#finish(input, readings);
    await this.#measure(input, [{ file: new File([text], "pasted.jsonl"), path: "pasted.jsonl" }]);
  }

  /** @param {Input} input */
  example(input) {
    this.#finish(input, [exampleReading(this.#context.catalog, this.#context.metric)]);
  }

  /**
   * @param {Input} input
   * @param {string} fragment
   */
  async link(input, fragment) {
    const [{ fromFragment }, { readComparison }] = await Promise.all([
      import("../compare/link.js"),
      import("../compare/restore.js"),
    ]);
    const document = await fromFragment(fragment);
    const damaged = "The link is damaged or cut short, so no figure was taken from it. Ask for it again.";
    this.#finish(input, document ? [readComparison(document, this.#context.catalog)] : unread(damaged));
  }

  /**
   * Logs are measured together, with those picked before. Any other file is an input of its own.
   * @param {Picked[]} picked
   * @param {boolean} folder
   */
  async files(picked, folder) {
    /** @type {Picked[]} */
    const logs = [];
    for (const each of picked) {
      const inBulk = folder || each.path.includes("/") || picked.length > MAX_TEXT_FILES;
      if (inBulk || (await holdsLog(each.file, this.#context))) logs.push({ ...each, recognised: !inBulk });
      else this.#textFile(each.file);
    }
    if (!logs.length && picked.length) return;

    const current = this.#inputs.get("logs");
    const earlier = current?.working || current?.readings.length ? this.#pickedLogs : [];
    // A file that has changed can no longer be read through its old pick, so the fresh one stands in.
    const again = new Set(logs.map(({ path }) => path));
    const stays = await Promise.all(earlier.map(({ file, path }) => !again.has(path) || isReadable(file)));
    const finished = current?.readings.length ? earlier : [];
    await this.#measurePicked([...earlier.filter((_, index) => stays[index]), ...logs], finished);
  }

  /**
   * @param {Picked[]} files
   * @param {Picked[]} fallback What had been measured before. Cancelling goes back to it.
   */
  async #measurePicked(files, fallback) {
    this.#pickedLogs = files;
    /** @type {Input} */
    const input = { readings: [], working: true };
    this.#inputs.put("logs", input);
    const onCancel = () => fallback.length && this.#measurePicked(fallback, []);
    await this.guard(input, () => this.#measure(input, files, onCancel));
  }

  /** @param {File} file */
  #textFile(file) {
    /** @type {Input} */
    const input = { readings: [], working: true, name: file.name };
    this.#inputs.put(this.#inputs.newKey(), input);
    this.guard(input, async () => {
      if (file.size > MAX_TEXT_BYTES) {
        return this.#finish(
          input,
          unread("The file is over the limit of 20 MB for text. Only logs may be larger."),
        );
      }
      if (ARCHIVE_NAME.test(file.name))
        return this.#finish(input, unread("This is an archive. Unpack it first."));
      const text = decodeText(new Uint8Array(await file.arrayBuffer()));
      return /\S/.test(text) ? this.text(input, text) : this.#finish(input, unread("The file is empty."));
    });
  }

  /**
   * @param {Input} input
   * @param {string} text
   * @returns {Promise<Reading[]>}
   */
  #read(input, text) {
    if (text.length < IN_A_WORKER_FROM) return readText(text, this.#context);
    const stop = new AbortController();
    input.close = () => stop.abort();
    return readInWorker(text, this.#context, stop.signal);
  }

  /**
   * @param {Input} input
   * @param {Picked[]} files
   * @param {() => void} [onCancel]
   */
  async #measure(input, files, onCancel) {
    const { LogRun } = await import("./log-run.js");
    if (!this.#inputs.has(input)) return;
    const logs = new LogRun(files, this.#context.catalog, ({ working, reading, state }) => {
      this.#inputs.update(input, { working, readings: reading ? [reading] : [] });
      if (state === "cancelled") onCancel?.();
    });
    this.#inputs.update(input, { logs, close: () => logs.stop() });
  }

  /**
   * @param {Input} input
   * @param {Reading[]} readings
   */
  #finish(input, readings) {
    this.#inputs.update(input, { readings, working: false });
  }
}

/**
 * Tools write .jsonl streams that are no logs, and people rename logs, so the start of the file decides.
 * @param {File} file
 * @param {{catalog: Catalog}} context
 */
async function holdsLog(file, context) {
  const named = LOG_NAME.test(file.name);
  if (named && file.size > MAX_TEXT_BYTES) return true;
  try {
    const head = new Uint8Array(await file.slice(0, HEAD_BYTES).arrayBuffer());
    const readings = await readText(decodeText(head), context);
    return (
      isLog(readings) || (named && readings.every((each) => each.format === "typed" && !hasFigures(each)))
    );
  } catch {
    return named;
  }
}
