// Reads opencode's database, its old JSON store or an export. Each gives pieces, which make sense only
// once all files are read.

import description from "./agent.json" with { type: "json" };
import { assemble } from "./assemble.js";
import { piecesInDatabase } from "./database.js";
import { piecesInDocument } from "./documents.js";

/** @import { LineTally, PickedFile, Thread } from "../../core/records.js" */

/** @type {import("../contract.js").MergeRules} */
export const MERGE_RULES = { assemble };

/**
 * @param {PickedFile} picked
 * @param {string} unnamedSession
 * @param {LineTally} tally
 * @returns {Promise<Thread[]>}
 */
export async function readDocument(picked, unnamedSession, tally) {
  const isDatabase = (await picked.file.slice(0, 6).text()) === "SQLite" || picked.path.endsWith(".db");
  const pieces = await (isDatabase ? piecesInDatabase : piecesInDocument)(picked, tally);
  const unusable = pieces.filter(
    (piece) => piece.kind === "message" && Number.isNaN(piece.tokens.prompt + piece.tokens.output),
  );
  tally.damaged += new Set(unusable.map(({ id }) => id)).size;
  return [{ agent: description.id, id: unnamedSession, ancestors: [], subagent: false, events: [], pieces }];
}
