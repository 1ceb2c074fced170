// Reads what `opencode export` prints, and the files of the old store: one session, message or part each.

import { Unreadable } from "../../io/bytes.js";
import { decodeText } from "../../io/decode.js";
import { objectsOf, textOf } from "../../io/fields.js";
import { findJson, isObject } from "../../io/json.js";
import { MAX_LINE_MEGABYTES } from "../../io/limits.js";
import { LAYOUTS, messageOf, partOf, sessionOf, version2MessageOf } from "./pieces.js";

/** @import { LineTally, PickedFile } from "../../core/records.js" */
/** @import { Json } from "../../io/json.js" */
/** @import { Piece } from "./pieces.js" */

/**
 * Also takes any object from within an export, which is all that is left of one that was cut off.
 * @param {Json} value
 * @param {number} layout
 * @param {string} [session] The export's.
 * @returns {Piece[]}
 */
function piecesOf(value, layout, session) {
  if (Array.isArray(value)) return objectsOf(value).flatMap((item) => piecesOf(item, layout, session));
  if (isObject(value.info))
    return piecesOf([value.info, value.messages, value.parts].flat(), LAYOUTS.export, value.info.id);
  if (value.messageID) return [partOf(value, layout)];
  if (value.sessionID && value.role) return [messageOf(value, layout)];
  if (textOf(value.id).startsWith("ses_")) return [sessionOf(value, layout)];
  return session && value.type ? version2MessageOf({ ...value, sessionID: session }) : [];
}

/**
 * @param {PickedFile} picked
 * @param {LineTally} tally
 */
export async function piecesInDocument({ file }, tally) {
  if (file.size === 0) throw new Unreadable("empty");
  if (file.size > MAX_LINE_MEGABYTES * 2 ** 20) {
    tally.overlong += 1;
    return [];
  }
  const text = (await decodeText(file)).replaceAll("\r", "");
  const values = Array.from(findJson(text), ({ value }) => value);
  const pieces = piecesOf(values.flat(), LAYOUTS.store);
  if (pieces.length === 0) throw new Unreadable("malformed");
  // One cut spoils every object around it.
  if (values.includes(undefined)) tally.damaged += 1;
  return pieces;
}
