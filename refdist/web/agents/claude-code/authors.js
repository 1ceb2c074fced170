// Claude Code logs much as type "user" that no person typed. This tells the kinds apart.

import { objectsOf, textOf } from "../../io/fields.js";

/** @import { Entry } from "../../io/lines.js" */

/**
 * A "command" is a slash command: what follows it shows whether it went to the model.
 * A "notice" can set off a call. "context" only goes along with something else.
 * @typedef {"prompt" | "command" | "local-output" | "interruption" | "notice" | "summary" | "context"} Author
 */

/** @type {[RegExp, Author][]} Markers count only at the start: a person may well quote one. */
const MARKERS = [
  [/^<command-(name|message)>/, "command"],
  [/^<local-command-std(out|err)>/, "local-output"],
  [/^\[Request interrupted by user/, "interruption"],
  [/^<(task-notification|teammate-message|bash-notification|agent-notification)[ >]/, "notice"],
  [/^This session is being continued from a previous conversation/, "summary"],
  [/^<(local-command-caveat|bash-input|bash-stdout|bash-stderr|user-memory-input)>/, "context"],
  // These may also be put in front of what the person typed.
  [/^<(system-reminder|user-prompt-submit-hook|ide_opened_file|ide_selection)>.*<\/\1>\s*$/s, "context"],
];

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
 * @param {Entry} entry A user entry without tool results, or an attachment.
 * @returns {Author}
 */
export function authorOf(entry) {
  if (entry.isCompactSummary) return "summary";
  const input = entry.type === "attachment" ? entry.attachment : entry;
  if (input !== entry && input?.type !== "queued_command") return "context";
  if (input.isMeta) return "context";
  if (input.origin?.kind === "task-notification" || input.commandMode === "task-notification")
    return "notice";
  if ((input.commandMode ?? "prompt") !== "prompt") return "context";
  return authorOfContent(input === entry ? entry.message?.content : input.prompt);
}
