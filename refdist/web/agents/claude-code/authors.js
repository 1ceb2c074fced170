// Claude Code logs much as type "user" that no person typed. This tells the kinds apart.

import { objectsOf, textOf } from "../../io/fields.js";

/** @import { Entry } from "../../io/lines.js" */

/**
 * A "command" is a slash command: what follows it shows whether it went to the model. A "setting" never does.
 * A "notice" can set off a call. "context" only goes along with something else.
 * @typedef {"prompt" | "command" | "setting" | "local-output" | "interruption" | "notice" | "summary" | "context"} Author
 */

/** @type {[RegExp, Author][]} Markers count only at the start: a person may well quote one. */
const MARKERS = [
  [
    /^<command-name>\/(model|effort|clear|compact|config|context|cost|usage|status|login|mcp|exit)</,
    "setting",
  ],
  [/^<command-(name|message)>/, "command"],
  [/^<local-command-std(out|err)>/, "local-output"],
  [/^\[Request interrupted by user/, "interruption"],
  [
    /^<(task-notification|teammate-message|cross-session-message|bash-notification|agent-notification)[ >]/,
    "notice",
  ],
  // One line of the client's own may introduce the tag.
  [
    /^(?:Another Claude session sent a message|.*\bsent (?:you )?a message\b.*:\s*\n<[a-z-]+-message[ >])/,
    "notice",
  ],
  [/^.*:\s*\n<teammate-message teammate_id=/, "notice"],
  [/^This session is being continued from a previous conversation/, "summary"],
  [/^<(local-command-caveat|bash-input|bash-stdout|bash-stderr|user-memory-input)>/, "context"],
  // These may also be put in front of what the person typed.
  [/^<(system-reminder|user-prompt-submit-hook|ide_opened_file|ide_selection)>.*<\/\1>\s*$/s, "context"],
];

const SENT_FROM_OUTSIDE = new Set(["task-notification", "peer", "channel", "coordinator"]);

/** @param {string} text */
const authorOfText = (text) => MARKERS.find(([marker]) => marker.test(text))?.[1] ?? "prompt";

/**
 * @param {unknown} content A string, or a list of blocks.
 * @returns {Author}
 */
export function authorOfContent(content) {
  if (typeof content === "string") return authorOfText(content);
  const authors = objectsOf(content).map((block) => authorOfText(textOf(block.text)));
  if (authors.includes("prompt")) return "prompt";
  return authors.find((author) => author !== "context") ?? "context";
}

/**
 * What the row's own fields say, which outranks its wording. Older versions say nothing.
 * @param {Entry} input
 * @returns {"person" | "machine" | undefined}
 */
function senderOf({ origin, promptSource, commandMode }) {
  if (commandMode === "task-notification") return "machine";
  const kind = textOf(origin?.kind);
  if (kind && kind !== "unclassified") return kind === "human" ? "person" : "machine";
  if (promptSource === "system") return "machine";
  return promptSource === "typed" ? "person" : undefined;
}

/**
 * @param {Entry} entry A user entry without tool results, or an attachment.
 * @returns {Author}
 */
export function authorOf(entry) {
  if (entry.isCompactSummary) return "summary";
  const input = entry.type === "attachment" ? entry.attachment : entry;
  if (input !== entry && input?.type !== "queued_command") return "context";
  const sender = senderOf(input);
  const worded = authorOfContent(input === entry ? entry.message?.content : input.prompt);
  // A command reaches the model through a meta row, which must not pass for a notice.
  if (input.isMeta)
    return worded === "notice" || SENT_FROM_OUTSIDE.has(input.origin?.kind) ? "notice" : "context";
  if (sender === "machine") return worded === "prompt" || worded === "command" ? "notice" : worded;
  if ((input.commandMode ?? "prompt") !== "prompt") return "context";
  return sender === "person" && (worded === "notice" || worded === "summary") ? "prompt" : worded;
}
