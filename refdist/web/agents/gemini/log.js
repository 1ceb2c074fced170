// Reads Gemini CLI's chat recordings. Their `$set`, `$patch` and `$rewindTo` lines are not applied:
// they change what the model sees next, not which calls were made.

import { Unreadable } from "../../io/bytes.js";
import { decodeText } from "../../io/decode.js";
import { objectsOf, textOf, timeOf } from "../../io/fields.js";
import { findJson } from "../../io/json.js";
import { TEXT_ENDS, whole } from "../../io/wanted.js";
import { isTyped, summaryIn } from "./authors.js";
import { withParents } from "./parents.js";
import { Reply } from "./reply.js";

/** @import { LineTally, LogEvent, PickedFile } from "../../core/records.js" */
/** @import { Entry } from "../../io/lines.js" */
/** @import { Session } from "./parents.js" */

const MESSAGE = {
  ...whole("type id timestamp model"),
  content: { text: TEXT_ENDS, functionResponse: {} },
  tokens: whole("input cached output thoughts"),
  toolCalls: {
    ...whole("id name status timestamp"),
    result: { functionResponse: { response: whole("output") } },
  },
};

export const FIELDS = {
  ...MESSAGE,
  ...whole("sessionId projectHash kind"),
  messages: MESSAGE,
  $patch: { removeIds: {} },
};

/** @type {import("../contract.js").MergeRules} A message keeps its id wherever it is copied. */
export const MERGE_RULES = { assemble: withParents };

/** A subagent's log lies in a folder that is named after its parent. */
const PARENT_FOLDER = /(?:^|\/)([\da-f]{8}-[\da-f-]{27})\/[^/]+$/;

/** To mask or compact its history, Gemini CLI writes it again under new ids and times. */
class Chat {
  /** @type {Map<string, Reply | LogEvent>} By id. */
  messages = new Map();
  /** @type {string[]} The prompts since the last reply, which may yet prove to be copies. */
  #unanswered = [];
  /** @type {Reply | undefined} The last message, if it is a reply. */
  #last;
  #summary = "";
  #isCompacting = false;

  /** @param {Entry} header */
  constructor(header) {
    this.header = header;
  }

  /**
   * @param {Entry} message
   * @param {LineTally} tally
   */
  read(message, tally) {
    const { type, id, tokens, model, toolCalls, $patch } = message;
    if (type === "user") {
      this.#readUser(message);
    } else if (type !== "gemini") {
      // Removing the old history ends a compaction.
      if (!$patch?.removeIds) return;
      if (this.#isCompacting) this.#dropCopies();
      this.#isCompacting = false;
    } else if (!textOf(id)) {
      tally.damaged += 1;
    } else if (tokens || model || toolCalls) {
      const earlier = this.messages.get(id);
      this.#last = earlier instanceof Reply ? earlier : new Reply(message, this.#last);
      this.#last.add(message, tally);
      this.messages.set(id, this.#last);
      this.#unanswered = [];
      this.#isCompacting = false;
    } else {
      // No model wrote this reply, so the prompts that it answers are copies too.
      this.#dropCopies();
    }
  }

  /** @param {Entry} message */
  #readUser({ id, content, timestamp }) {
    const summary = summaryIn(content);
    const event = { key: textOf(id), time: timeOf(timestamp) };
    this.#last = undefined;
    if (summary) {
      if (summary !== this.#summary) this.messages.set(id, { kind: "compaction", ...event });
      this.#summary = summary;
      this.#isCompacting = true;
    } else if (isTyped(content) && !this.messages.has(id)) {
      this.messages.set(id, { kind: "prompt", ...event });
      this.#unanswered.push(id);
    }
  }

  #dropCopies() {
    for (const id of this.#unanswered.splice(0)) this.messages.delete(id);
  }
}

export class Reader {
  /** @type {Chat[]} Several only where logs were joined. */
  #sessions = [];

  /**
   * @param {string} unnamed Stands in where the log does not name its session. It starts with the path.
   * @param {LineTally} tally
   */
  constructor(unnamed, tally) {
    this.unnamed = unnamed;
    this.tally = tally;
  }

  /** @param {Entry} entry */
  read(entry) {
    const isHeader = entry.type === undefined && entry.sessionId;
    if (isHeader || this.#sessions.length === 0) this.#sessions.push(new Chat(isHeader ? entry : {}));
    for (const message of isHeader ? objectsOf(entry.messages) : [entry])
      this.#sessions.at(-1)?.read(message, this.tally);
  }

  /** @returns {Session[]} */
  finish() {
    const parent = PARENT_FOLDER.exec(this.unnamed)?.[1];
    return this.#sessions.map(({ header: { sessionId, projectHash, kind }, messages }) => ({
      agent: "gemini",
      id: textOf(sessionId) || this.unnamed,
      project: textOf(projectHash),
      ancestors: kind === "subagent" && parent ? [parent] : [],
      subagent: kind === "subagent",
      // Versions that name no kind do not mark a subagent's log.
      lacks: kind ? [] : ["subagents"],
      events: [...messages.values()].flatMap((each) => (each instanceof Reply ? each.events() : each)),
    }));
  }
}

/**
 * @param {PickedFile} picked
 * @param {string} unnamed
 * @param {LineTally} tally
 */
export async function readDocument({ file }, unnamed, tally) {
  const reader = new Reader(unnamed, tally);
  for (const { value } of findJson(await decodeText(file))) {
    if (value === undefined) tally.damaged += 1;
    for (const entry of objectsOf([value].flat())) reader.read(entry);
  }
  const sessions = reader.finish().filter(({ events }) => events.length);
  if (tally.damaged && sessions.length === 0) throw new Unreadable("broken");
  return sessions;
}
