// Turns each thing that the reader gives into inputs: text, a field, files, logs or a link.

/** @import { Reading } from "../../core/reading.js" */
/** @import { Filter, PickedFile } from "../../core/records.js" */
/** @import { Catalog, Unit } from "../../core/types.js" */
/** @import { Input, Inputs } from "./inputs.js" */
/** @import { Part } from "../../intake/read.js" */
/** @import { Given } from "../../intake/sources.js" */
import { exampleReading } from "../../compare/example.js";
import { notice } from "../../core/notice.js";
import { hasFigures } from "../../core/reading.js";
import { prepareForLogs } from "../../host/analysis.js";
import { readInWorker } from "../../host/text.js";
import { readGiven, readLink, unread } from "../../intake/read.js";
import { readQuantity } from "../../paste/quantity.js";
import { showExactly } from "../../paste/show-exactly.js";
import { DatedReport } from "./dated-report.js";
import { GUEST, LOGS, ownSlot } from "./inputs.js";
import { LogRun } from "./log-run.js";

/** @typedef {{slot: string, metric: string, title: string, unit: Unit, rows: string[]}} Field */
/** @typedef {(intake: Intake, signal: AbortSignal) => Promise<Input[] | undefined> | Input[]} Read */

const IN_A_WORKER_FROM = 200_000;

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
    const parts = await this.#read({ text }, { signal });
    return this.#asInputs(parts, slot, text);
  }

  /**
   * The start of a table or a log may pass for the whole, and has left the box when the rest is pasted.
   * @param {string} piece
   * @param {Input[]} alone What the piece gives by itself.
   * @param {AbortSignal} signal
   * @returns {Promise<Input[] | undefined>} The last paste read again, if the piece carries it on.
   */
  async continued(piece, alone, signal) {
    const [last] = this.#inputs.all;
    if (!last?.text || last.name || !last.slot.startsWith("own:")) return undefined;
    const { slot, text } = last;
    const before = this.#inputs.at(slot);
    if (last.logs) return alone.some(({ logs }) => logs) ? this.text(slot, text + piece, signal) : undefined;
    const isReport = (/** @type {Input} */ { logs, reading }) =>
      logs || (reading && reading.format !== "typed" && hasFigures(reading));
    if (isReport(last) && alone.some(isReport)) return undefined;
    for (const joint of ["", "\n"]) {
      const parts = await this.#read({ text: text + joint + piece }, { signal });
      const end = parts.at(-1);
      if (parts.length !== before.length || end?.kind !== "reports") continue;
      const { reading } = end;
      const adds = JSON.stringify(reading.findings) !== JSON.stringify(last.reading?.findings);
      if (adds && hasFigures(reading) && !reading.problems?.length && !last.reading?.filters)
        return this.#asInputs(parts, slot, text + joint + piece);
    }
    return undefined;
  }

  /**
   * @param {Field} field
   * @param {string} text
   * @returns {Input[]}
   */
  field({ slot, metric, title, unit, rows }, text) {
    const over = this.#context.catalog.metrics.find(({ id }) => id === metric)?.over;
    const quantity = readQuantity(text, { unit, title, over });
    if ("blank" in quantity) return [];
    const wheres = rows.length ? rows.map((row) => ({ row })) : [{}];
    const read =
      "problem" in quantity
        ? { findings: [], problems: [{ ...quantity.problem, about: title }] }
        : { findings: wheres.map((where) => ({ metric, where, figure: quantity })) };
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

  /** Fetches what a pick needs, while the picker is open. */
  expectFiles() {
    import("../../intake/files.js").catch(() => {});
    if (this.#inputs.at(LOGS).length === 0) prepareForLogs();
  }

  /**
   * Logs are measured together, with those picked before. Any other file is an input of its own.
   * @param {PickedFile[]} picked
   * @param {boolean} folder
   * @param {AbortSignal} signal
   * @returns {Promise<Input[] | undefined>}
   */
  async files(picked, folder, signal) {
    const parts = await readGiven({ files: picked, folder }, this.#context, (text) =>
      this.#read(text, { signal }),
    );
    const logs = parts.filter((part) => part.kind === "logs");
    // Beside logs, a private file is no surprise, and needs no line of its own.
    const shown = parts.filter(({ kind }) => !(kind === "private" && logs.length));
    const inputs = [...Map.groupBy(shown, ({ file }) => file)].reverse().flatMap(([file, own]) => {
      const read = this.#asInputs(own, ownSlot(), own[0].text, true);
      return read.map((input) => Object.assign(input, { name: file?.name }));
    });
    if (logs.length && !signal.aborted) this.#addLogs(logs.flatMap(({ files }) => files));
    return inputs.length ? inputs : undefined;
  }

  /**
   * A kept list has lost its text. Written out again from its figures, it can be edited.
   * @param {Reading} reading
   */
  retype({ format, findings }) {
    const { metrics } = this.#context.catalog;
    const lines = findings.flatMap(({ metric: id, figure }) => {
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
   * @param {Given} given
   * @param {{signal?: AbortSignal, filter?: Filter}} options
   */
  #read(given, { signal, filter }) {
    const context = { ...this.#context, filter };
    const isLong = "text" in given && given.text.length >= IN_A_WORKER_FROM;
    return isLong ? readInWorker(given, context, signal) : readGiven(given, context);
  }

  /**
   * @param {Part[]} parts All that one text or file gave.
   * @param {string} slot
   * @param {string} [text]
   * @param {boolean} [withoutLogs] The logs of files are measured together, elsewhere.
   * @returns {Input[]} Newest first.
   */
  #asInputs(parts, slot, text, withoutLogs) {
    const inputs = parts.flatMap(
      /** @returns {Input | []} */ (part, at) => {
        if (part.kind === "logs") {
          if (withoutLogs) return [];
          const input = this.#withLogs({ slot, text });
          input.logs.add(part.files);
          return input;
        }
        const { kind, reading } = part;
        if (kind === "link" || reading.format === "example") return { slot: GUEST, reading };
        const lost =
          reading.format === "typed" && (reading.problems?.length ?? 0) + (reading.unknown?.length ?? 0);
        const filterable = reading.extent && this.#datedReport(text ?? "", reading, at);
        return { slot, reading, text, filterable, unread: lost || undefined };
      },
    );
    return inputs.reverse();
  }

  /**
   * @param {string} text
   * @param {Reading} whole
   * @param {number} at Its index among the text's parts.
   */
  #datedReport(text, whole, at) {
    const report = new DatedReport(
      whole.extent,
      async (filter) => {
        const part = (await this.#read({ text }, { filter }).catch(() => []))[at];
        return part?.kind === "reports" ? part.reading : unread(notice("notFiltered"));
      },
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
}
