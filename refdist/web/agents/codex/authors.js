// Codex logs much as a user's message that no person typed. This tells them apart.

import { objectsOf, textOf } from "../../io/fields.js";

/** @import { Entry } from "../../io/lines.js" */

const NOTICE =
  /^\s*<(environment_context|user_instructions|turn_aborted|subagent_notification|user_shell_command|heartbeat|hook_prompt|goal_context|codex_internal_context)[ >]/;
const FROM_A_PERSON = /^user\.(?!heartbeat)/;

/** @param {unknown} content A string, or a list of blocks. */
export const openingText = (content) => textOf(content) || textOf(objectsOf(content)[0]?.text);

/**
 * @param {Entry} item
 * @returns {unknown[]} What each block of its content is.
 */
export function kindsOf(item) {
  const kinds = item.internal_chat_message_metadata_passthrough?.content_item_kinds;
  return Array.isArray(kinds) ? kinds : [];
}

/**
 * @param {Entry} item A message to the model, in the user's role.
 * @returns {boolean | undefined} Whether a person wrote any of it. Older versions do not say.
 */
export function saysTyped(item) {
  const kinds = kindsOf(item);
  if (kinds.every((kind) => kind === "unknown")) return undefined;
  return kinds.some((kind) => FROM_A_PERSON.test(textOf(kind)));
}

/** @param {string} text */
export const readsAsTyped = (text) => !NOTICE.test(text);
