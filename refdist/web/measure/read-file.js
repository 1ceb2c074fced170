// Reads one file into threads. Its entries, not its name, say which agent wrote it.

import { LOOKALIKE_FIELDS, lookalikeOf } from "../agents/lookalikes.js";
import { entryOwners, LOGGING_AGENTS } from "../agents/lookup.js";
import { storedChunks, Unreadable } from "../io/bytes.js";
import { shapeOf } from "../io/json-picker.js";
import { JsonLines } from "../io/lines.js";
import { inLines } from "../io/reflow.js";
import { streamUtf8 } from "../io/unpack.js";
import { unionOf } from "../io/wanted.js";
import { forgetImpossibleTimes } from "./impossible-times.js";
import { adoptersOfFile, ownersOfFile, readDocument } from "./read-document.js";

/** @import { LogModule, LogReader } from "../agents/contract.js" */
/** @import { LoggingAgent } from "../agents/lookup.js" */
/** @import { PickedFile, ReadFile, Skipped } from "../core/records.js" */
/** @import { Remarks } from "./report.js" */

const TABLE_NAME = /\.[ct]sv(\.gz)?$/i;

/**
 * The agents met so far, and the fields that it takes to read them and to recognise the others.
 * @param {Map<LoggingAgent, LogModule>} modules
 */
function equipmentOf(modules) {
  const telltales = LOGGING_AGENTS.map(({ log }) => log.telltales ?? {});
  const wanted = Array.from(modules.values(), ({ FIELDS }) => FIELDS ?? {});
  return { modules, shape: shapeOf([LOOKALIKE_FIELDS, ...telltales, ...wanted].reduce(unionOf)) };
}

/** Replaced, never changed: a file that is being read keeps the modules that fit its shape. */
let equipment = equipmentOf(new Map());

/** Ends the reading of a file, which starts again when the agent's module is there. */
class FirstMet extends Error {
  /** @param {LoggingAgent} agent */
  constructor(agent) {
    super(agent.id);
    this.agent = agent;
  }
}

/**
 * @param {PickedFile} picked
 * @param {(bytes: number) => void} onProgress
 * @param {ReturnType<typeof storedChunks>} [chunks]
 * @returns {Promise<(ReadFile | Skipped) & Remarks>}
 */
export async function readFile(picked, onProgress, chunks = storedChunks(picked.file)) {
  const { file, path } = picked;
  const unnamed = `${path} ${file.size}`;
  const tally = { damaged: 0, overlong: 0, uncounted: 0, repeated: 0 };
  let rivals = await ownersOfFile(picked);
  if (rivals.length === 1) return readDocument(rivals[0], picked, unnamed, tally);
  const { modules, shape } = equipment;
  /** @type {Map<LoggingAgent, LogReader>} */
  const readers = new Map();

  /** @param {LoggingAgent} agent */
  function openReader(agent) {
    const module = modules.get(agent);
    if (!module?.Reader) throw new FirstMet(agent);
    const reader = new module.Reader(unnamed, tally);
    readers.set(agent, reader);
    return reader;
  }

  /** @type {string | undefined} */
  let lookalike;
  const lines = new JsonLines(
    shape,
    (entry) => {
      const owners = entryOwners(entry);
      if (owners.length > 1) rivals = owners;
      const agent = owners[0];
      const other = agent && lookalikeOf(entry);
      if (other) lookalike = other;
      else if (agent) (readers.get(agent) ?? openReader(agent)).read(entry);
    },
    tally,
  );

  try {
    await streamUtf8(
      chunks,
      inLines((chunk) => lines.push(chunk)),
      onProgress,
    );
    lines.finishLine();
  } catch (error) {
    if (!(error instanceof FirstMet))
      return { path, reason: error instanceof Unreadable ? error.reason : "broken" };
    const module = await error.agent.log.load();
    equipment = equipmentOf(new Map(equipment.modules).set(error.agent, module));
    return readFile(picked, onProgress);
  }
  if (rivals.length) return { path, reason: "contested", rivals: rivals.map(({ name }) => name) };
  const threads = [...readers.values()]
    .flatMap((reader) => reader.finish())
    .filter(({ events, pieces }) => events.length || pieces?.length);
  if (lookalike && threads.length === 0) return { path, reason: "foreign", lookalike };
  if (readers.size === 0 && !tally.overlong) {
    const [adopter] = await adoptersOfFile(picked);
    if (adopter) return readDocument(adopter, picked, unnamed, { ...tally, damaged: 0 });
    if (tally.damaged && !TABLE_NAME.test(path)) return { path, reason: "malformed" };
    return { path, reason: file.size ? "foreign" : "empty" };
  }
  return { path, unnamed, threads, tally, lookalike, mistimed: forgetImpossibleTimes(threads) };
}
