// Follows the tree of a session's entries, to find the call before a call and what was added in between.

import { textOf } from "../../io/fields.js";

/** @import { CallEvent, Part, Piece } from "../../core/records.js" */
/** @import { Entry } from "../../io/lines.js" */

/**
 * @typedef {object} Node
 * @property {Node | undefined} parent
 * @property {Piece[]} pieces What the entry adds to a prompt.
 * @property {string} [call] Its key, if the entry is one.
 * @property {{firstKept?: Node}} [compaction]
 */

/** @type {Map<unknown, Part>} */
const PART_BY_ROLE = new Map([
  ["user", "prompt"],
  ["assistant", "reply"],
  ["toolResult", "result"],
]);

/**
 * @param {Entry} entry
 * @returns {Piece[]}
 */
function piecesOf({ type, message, summarySize, contentSize }) {
  if (type === "compaction" || type === "branch_summary") return [["summary", summarySize ?? 0]];
  if (type === "custom_message") return [["injected", contentSize ?? 0]];
  // A response that was cut off is not sent again.
  if (
    type !== "message" ||
    message.excludeFromContext ||
    /^(aborted|error)$/.test(textOf(message.stopReason))
  )
    return [];
  const {
    role,
    contentSize: content = 0,
    sectionsSize,
    toolsAddedSize = 0,
    commandSize = 0,
    outputSize = 0,
  } = message;
  if (role !== "system") return [[PART_BY_ROLE.get(role) ?? "injected", content + commandSize + outputSize]];
  return [
    ["system", sectionsSize ?? content],
    ["definitions", toolsAddedSize],
  ];
}

/**
 * @param {Node} node
 * @returns {Piece[]} The messages that its compaction kept, latest first.
 */
function keptBy({ parent, compaction }) {
  const kept = [];
  for (let node = parent; node && compaction?.firstKept; node = node.parent) {
    if (!node.compaction) kept.push(...node.pieces.filter(([part]) => part !== "definitions"));
    if (node === compaction.firstKept) return kept;
  }
  return [];
}

export class Branches {
  /** @type {Map<unknown, Node>} By id. Format version 1 has none, and counts entries instead. */
  #nodes = new Map();
  /** @type {Node | undefined} */
  #leaf;
  #startsMidway = false;

  /** @param {Entry} entry */
  add(entry) {
    const { type, id, parentId, firstKeptEntryId, firstKeptEntryIndex } = entry;
    if (!this.#leaf) this.#startsMidway = Boolean(parentId);
    const parent = parentId === null ? undefined : (this.#nodes.get(parentId) ?? this.#leaf);
    this.#leaf = { parent, pieces: piecesOf(entry) };
    if (type === "compaction")
      this.#leaf.compaction = { firstKept: this.#nodes.get(firstKeptEntryId ?? firstKeptEntryIndex) };
    this.#nodes.set(textOf(id) || this.#nodes.size + 1, this.#leaf);
  }

  /** @param {CallEvent} call That of the last entry. It learns what came before it. */
  place(call) {
    if (!this.#leaf) return;
    this.#leaf.call = call.key;
    /** @type {Piece[][]} */
    const added = [];
    let compacted = false;
    let node = this.#leaf.parent;
    for (; node && !node.call; node = node.parent) {
      if (!compacted) added.push(keptBy(node), node.pieces.toReversed());
      compacted ||= Boolean(node.compaction);
    }
    call.after = node?.call ?? "";
    // A later system message replaces sections, and so adds next to nothing.
    call.added = added
      .flat()
      .reverse()
      .filter(([part]) => !node || part !== "system");
    call.compacted = compacted;
    if (this.#startsMidway) call.inherits = true;
  }
}
