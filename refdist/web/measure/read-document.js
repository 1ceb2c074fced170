// Reads a log that is not one JSON object to a line: a table, a database or one JSON document.

import { documentAdopters, documentOwners } from "../agents/lookup.js";
import { isPacked, storedChunks, Unreadable } from "../io/bytes.js";
import { decodeText } from "../io/decode.js";
import { streamUtf8 } from "../io/unpack.js";
import { forgetImpossibleTimes } from "./impossible-times.js";

/** @import { LoggingAgent } from "../agents/lookup.js" */
/** @import { LineTally, PickedFile, ReadFile, Skipped } from "../core/records.js" */
/** @import { Remarks } from "./report.js" */

const HEAD_BYTES = 16_384;
/** A row of JSON may hold a whole prompt. */
const ROWS_BYTES = 2e6;
const LINES_NAME = /\.(jsonl|ndjson)(\.(gz|zst))?$/i;
const DATABASE = "SQLite format 3";

/**
 * A database's first pages may hold credentials, so the names of its tables stand for them.
 * @param {File} file
 * @param {File} [wal]
 */
async function headOfDatabase(file, wal) {
  const { openDatabase } = await import("../io/sqlite.js");
  const database = await openDatabase(file, wal).catch(() => undefined);
  return [DATABASE, ...(database?.tables ?? [])].join("\n");
}

/**
 * Who would read a file that no agent owns, by its start once that is unpacked.
 * @param {PickedFile} picked
 */
export async function adoptersOfFile({ file, path }) {
  const decoder = new TextDecoder();
  let head = "";
  /** @param {Uint8Array} chunk */
  function keep(chunk) {
    head += decoder.decode(chunk, { stream: true });
    if (head.length > ROWS_BYTES) throw new RangeError("The start is enough.");
  }
  // A file that cannot be read is reported by whoever reads it next.
  await streamUtf8(storedChunks(file), keep, () => {}).catch(() => {});
  return documentAdopters(head, path);
}

/** @param {PickedFile} picked */
export async function ownersOfFile({ file, path, wal }) {
  if (LINES_NAME.test(path)) return [];
  // A file that cannot be read is reported by whoever reads it next.
  const bytes = new Uint8Array(
    await file
      .slice(0, HEAD_BYTES)
      .arrayBuffer()
      .catch(() => new ArrayBuffer(0)),
  );
  if (isPacked(bytes)) return adoptersOfFile({ file, path });
  const isDatabase = String.fromCharCode(...bytes.subarray(0, DATABASE.length)) === DATABASE;
  return documentOwners(
    isDatabase ? await headOfDatabase(file, wal) : await decodeText(new Blob([bytes])),
    path,
  );
}

/**
 * @param {LoggingAgent} agent
 * @param {PickedFile} picked
 * @param {string} unnamed
 * @param {LineTally} tally
 * @returns {Promise<(ReadFile | Skipped) & Remarks>}
 */
export async function readDocument(agent, picked, unnamed, tally) {
  const { path } = picked;
  const module = await agent.log.load();
  try {
    const threads = (await module.readDocument?.(picked, unnamed, tally)) ?? [];
    return { path, unnamed, threads, tally, mistimed: forgetImpossibleTimes(threads) };
  } catch (error) {
    if (error instanceof Unreadable && error.problem)
      return { path, reason: error.reason, problem: error.problem };
    const isGone = error instanceof DOMException && /^Not(Readable|Found)Error$/.test(error.name);
    return { path, reason: error instanceof Unreadable ? error.reason : isGone ? "changed" : "broken" };
  }
}
