// Reads session-store.db, which has a row for each call. Its other tables are left unread.

import { amountOf, isImpossibleTime, textOf, timeOf } from "../../io/fields.js";
import { usageOf } from "./usage.js";

/** @import { CallEvent, LineTally, PickedFile, Thread } from "../../core/records.js" */
/** @typedef {{sessionId: string, subagentId: string, call: CallEvent}} StoredCall */

const TABLE = "assistant_usage_events";
/** As SQLite writes a time: in UTC, without saying so. */
const ZONELESS = /^(\d{4}-\d\d-\d\d)[ T]([\d:.]+)$/;

/**
 * @param {Record<string, unknown>} row
 * @param {LineTally} tally
 * @returns {StoredCall}
 */
function storedCallOf(row, tally) {
  const sessionId = textOf(row.session_id);
  const logged = timeOf(textOf(row.created_at).replace(ZONELESS, "$1T$2Z"));
  const time = isImpossibleTime(logged) ? Number.NaN : logged;
  const usage = usageOf(
    {
      model: row.model,
      inputTokens: row.input_tokens ?? 0,
      cacheReadTokens: row.cache_read_tokens,
      cacheWriteTokens: row.cache_write_tokens,
      outputTokens: row.output_tokens,
      reasoningTokens: row.reasoning_tokens,
    },
    tally,
  );
  const key = `stored ${sessionId} ${row.id} ${time} ${usage.prompt} ${usage.output}`;
  const seconds = amountOf(row.duration_ms) / 1000;
  return {
    sessionId,
    subagentId: textOf(row.agent_id),
    call: {
      kind: "call",
      key,
      time,
      end: time,
      usage,
      final: true,
      seconds,
      aside: row.initiator === "compaction",
    },
  };
}

/**
 * @param {PickedFile} picked
 * @param {string} unnamed
 * @param {LineTally} tally
 * @returns {Promise<Thread[]>}
 */
export async function readDocument({ file, wal }, unnamed, tally) {
  const { openDatabase } = await import("../../io/sqlite.js");
  const database = await openDatabase(file, wal);
  if (!database.has(TABLE)) return [];
  const pieces = [];
  for await (const row of database.rows(TABLE)) {
    const stored = storedCallOf(row, tally);
    if (stored.call.usage.prompt > 0) pieces.push(stored);
  }
  return [{ agent: "copilot", id: unnamed, ancestors: [], subagent: false, events: [], pieces }];
}
