// Reads opencode.db. It also holds credentials, so only the tables named here are ever opened.

import { Unreadable } from "../../io/bytes.js";
import { isObject } from "../../io/json.js";
import { openDatabase } from "../../io/sqlite.js";
import { LAYOUTS, messageOf, partOf, sessionOf, version2MessageOf } from "./pieces.js";

/** @import { LineTally, PickedFile } from "../../core/records.js" */
/** @import { Json } from "../../io/json.js" */
/** @import { Piece } from "./pieces.js" */

/** @param {Json} row */
const infoOf = ({ id, parent_id, version, time_created }) => ({
  id,
  parentID: parent_id,
  version,
  time: { created: time_created },
});

/** @type {Record<string, (row: Json, data: Json) => Piece[]>} */
const TABLES = {
  session: (row) => [sessionOf(infoOf(row), LAYOUTS.version1)],
  message: ({ id, session_id, time_created }, data) => [
    messageOf({ ...data, id, sessionID: session_id }, LAYOUTS.version1, time_created),
  ],
  part: ({ id, message_id }, data) => [partOf({ ...data, id, messageID: message_id }, LAYOUTS.version1)],
  session_v2: (row) => [sessionOf(infoOf(row), LAYOUTS.version2)],
  session_message: ({ id, session_id, type, seq, time_created }, data) =>
    version2MessageOf({ ...data, id, sessionID: session_id, type, seq }, time_created),
  session_part: ({ message_id, ordinal, type }, data) => [
    partOf({ type, ...data, id: `${ordinal}`, messageID: message_id }, LAYOUTS.version2),
  ],
};

/** @param {Record<string, unknown>} row */
function dataOf({ data = "{}" }) {
  try {
    return JSON.parse(String(data));
  } catch {
    return undefined;
  }
}

/**
 * @param {PickedFile} picked
 * @param {LineTally} tally
 */
export async function piecesInDatabase({ file, wal }, tally) {
  const database = await openDatabase(file, wal);
  if (!Object.keys(TABLES).some(database.has)) throw new Unreadable("foreign");
  /** @type {Piece[]} */
  const pieces = [];
  for (const [table, piecesOf] of Object.entries(TABLES)) {
    for await (const row of database.rows(table)) {
      const data = dataOf(row);
      if (isObject(data)) pieces.push(...piecesOf(row, data));
      else tally.damaged += 1;
    }
  }
  return pieces;
}
