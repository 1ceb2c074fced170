// Reads one file into threads. Its rows, not its name, say which agent wrote it.

import { ClaudeReader, isClaudeRow } from "../agents/claude-code/log.js";
import { CodexReader, isCodexRow } from "../agents/codex/log.js";
import { storedChunks, streamBytes, Unreadable } from "../io/bytes.js";
import { shapeOf } from "../io/json-picker.js";
import { JsonLines } from "../io/lines.js";
import { WANTED_FIELDS } from "./wanted-fields.js";

/** @import { PickedFile, ReadFile, Skipped } from "../core/records.js" */

const SHAPE = shapeOf(WANTED_FIELDS);

/**
 * @param {PickedFile} picked
 * @param {(bytes: number) => void} onProgress
 * @param {ReturnType<typeof storedChunks>} [chunks]
 * @returns {Promise<ReadFile | Skipped>}
 */
export async function readFile({ file, path }, onProgress, chunks = storedChunks(file)) {
  const tally = { damaged: 0, overlong: 0, uncounted: 0, repeated: 0 };
  const unnamedSession = `${path} ${file.size}`;
  const claude = new ClaudeReader(unnamedSession, tally);
  const codex = new CodexReader(unnamedSession, tally);
  let isLog = false;

  const lines = new JsonLines(
    SHAPE,
    (row) => {
      const reader = isCodexRow(row) ? codex : isClaudeRow(row) ? claude : undefined;
      reader?.read(row);
      isLog ||= Boolean(reader);
    },
    tally,
  );

  try {
    await streamBytes(chunks, (chunk) => lines.push(chunk), onProgress);
    lines.finishLine();
  } catch (error) {
    return { path, reason: error instanceof Unreadable ? error.reason : "broken" };
  }
  if (!isLog && !tally.overlong) {
    if (tally.damaged) return { path, reason: "malformed" };
    return { path, reason: file.size ? "foreign" : "empty" };
  }
  const threads = [...claude.finish(), ...codex.finish()].filter(({ events }) => events.length);
  return { path, threads, tally };
}
