// Turns each thing that the reader gives into inputs: text, a field, files, logs or a link.

/** @import { Reading } from "../../core/reading.js" */
/** @import { Filter, PickedFile } from "../../core/records.js" */
/** @import { Catalog, Unit } from "../../core/types.js" */
/** @import { Input, Inputs } from "./inputs.js" */
import { exampleReading } from "../../compare/example.js";
import { readLink, textOf, unread, withheld } from "../../host/given.js";
import { fragmentIn } from "../../host/precedence.js";
import { readInWorker } from "../../host/text.js";
import { readQuantity } from "../../paste/quantity.js";
import { showExactly } from "../../paste/show-exactly.js";
import { readText } from "../../paste/text.js";
import { DatedReport } from "./dated-report.js";
import { GUEST, LOGS, ownSlot } from "./inputs.js";
import { LogRun } from "./log-run.js";

/** @typedef {{slot: string, metric: string, title: string, unit: Unit, rows: string[]}} Field */
/** @typedef {(intake: Intake, signal: AbortSignal) => Promise<Input[] | undefined> | Input[]} Read */

const IN_A_WORKER_FROM = 200_000;
const NOT_FILTERED = "The report could not be read again. Reload the page and give it once more.";

export class Intake {
  #inputs;
  #context;

  /**
   * @param {Inputs} inputs
   * @param {{catalog: Catalog, metric?: string}} context
   */
  constructor(inputs, context) {
    this.#inputs = inputs;
    this.#context = context;
  }

  /**
   * @param {string} slot
   * @param {string} text
   * @param {AbortSignal} signal
   * @returns {Promise<Input[]>} One for each report; the later in the text is the newer.
   */
  async text(slot, text, signal) {
    const fragment = fragmentIn(text);
    if (fragment) return this.link(fragment);
    const readings = await this.#read(text, { signal });
    return readings.toReversed().map((reading) => {
      if (reading.logText !== undefined) {
        const input = this.#withLogs({ slot, text });
        input.logs.add([{ file: new File([reading.logText], "pasted"), path: "pasted" }]);
        return input;
      }
      if (reading.format === "example") return { slot: GUEST, reading };
      const lost =
        reading.format === "typed" && (reading.problems?.length ?? 0) + (reading.unknown?.length ?? 0);
      const filterable = reading.extent && this.#datedReport(text, reading, readings.indexOf(reading));
      return { slot, reading, text, filterable, unread: lost || undefined };
    });
  }

  /**
   * @param {Field} field
   * @param {string} text
   * @returns {Input[]}
   */
  field({ slot, metric, title, unit, rows }, text) {
    const quantity = readQuantity(text, unit);
    if ("blank" in quantity) return [];
    const wheres = rows.length ? rows.map((row) => ({ row })) : [{}];
    const read =
      "problem" in quantity
        ? { figures: [], problems: [`${title}: ${quantity.problem}`] }
        : { figures: wheres.map((where) => ({ metric, where, figure: quantity })) };
    return [{ slot, text, reading: { format: "fields", label: "Typed figure", ...read } }];
  }

  /** @returns {Input[]} */
  example() {
    return [{ slot: GUEST, reading: exampleReading(this.#context.catalog, this.#context.metric) }];
  }

  /**
   * @param {string} fragment
   * @returns {Promise<Input[]>}
   */
  async link(fragment) {
    return [{ slot: GUEST, reading: await readLink(fragment, this.#context.catalog) }];
  }

  /**
   * Logs are measured together, with those picked before. Any other file is an input of its own.
   * @param {PickedFile[]} picked
   * @param {boolean} folder
   * @param {AbortSignal} signal
   * @returns {Promise<Input[] | undefined>}
   */
  async files(picked, folder, signal) {
    const { sortPicked } = await import("../../host/picked.js");
    const { logs, texts, unopened } = await sortPicked(picked, folder, this.#context.catalog);
    /** @type {Input[]} */
    const inputs = [];
    for (const file of texts) {
      const read = await this.#textFile(file, signal);
      inputs.unshift(...read.map((input) => Object.assign(input, { name: file.name })));
    }
    const hasLogs = logs.length > 0 || (texts.length === 0 && unopened.length === 0);
    if (unopened.length && !hasLogs) inputs.push({ slot: ownSlot(), reading: withheld(unopened) });
    if (hasLogs && !signal.aborted) this.#addLogs(logs);
    return inputs.length ? inputs : undefined;
  }

  /**
   * A kept list has lost its text. Written out again from its figures, it can be edited.
   * @param {Reading} reading
   */
  retype({ format, figures }) {
    const { metrics } = this.#context.catalog;
    const lines = figures.flatMap(({ metric: id, figure }) => {
      const metric = metrics.find((known) => known.id === id);
      if (!metric || !figure) return [];
      const value =
        showExactly(figure.value, metric.unit) + (figure.statistic ? ` (${figure.statistic})` : "");
      const isOnlyOne = metrics.every((other) => other === metric || other.title !== metric.title);
      return [format === "fields" ? value : `${isOnlyOne ? metric.title : id}: ${value}`];
    });
    return [...new Set(lines)].join("\n");
  }

  /**
   * @param {string} text
   * @param {{signal?: AbortSignal, filter?: Filter}} options
   */
  #read(text, { signal, filter }) {
    const context = { ...this.#context, filter };
    return text.length < IN_A_WORKER_FROM ? readText(text, context) : readInWorker(text, context, signal);
  }

  /**
   * @param {string} text
   * @param {Reading} whole
   * @param {number} at Its place among the text's reports.
   */
  #datedReport(text, whole, at) {
    const report = new DatedReport(
      whole.extent,
      async (filter) => (await this.#read(text, { filter }).catch(() => []))[at] ?? unread(NOT_FILTERED),
      (reading) => {
        const input = this.#inputs.all.find(({ filterable }) => filterable === report);
        if (input) this.#inputs.refresh(Object.assign(input, { reading }));
      },
    );
    return report;
  }

  /** @param {PickedFile[]} files */
  #addLogs(files) {
    const [input = this.#withLogs({ slot: LOGS })] = this.#inputs.at(LOGS);
    input.logs?.add(files);
    this.#inputs.put(LOGS, [input]);
  }

  /** @param {Input} input */
  #withLogs(input) {
    const logs = new LogRun(this.#context.catalog, () => {
      input.reading = logs.reading;
      this.#inputs.refresh(input);
    });
    return Object.assign(input, { logs, filterable: logs });
  }

  /**
   * @param {File} file
   * @param {AbortSignal} signal
   * @returns {Promise<Input[]>}
   */
  async #textFile(file, signal) {
    const slot = ownSlot();
    const text = await textOf(file);
    return typeof text === "string" ? this.text(slot, text, signal) : [{ slot, reading: text }];
  }
}
