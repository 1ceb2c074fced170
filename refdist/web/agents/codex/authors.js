// Codex logs much as a user's message that no person typed. This tells them apart.

import { textOf } from "../../io/fields.js";

/** @import { Entry } from "../../io/lines.js" */

const NOTICE =
  /^\s*<(environment_context|user_instructions|turn_aborted|subagent_notification|user_shell_command|heartbeat|hook_prompt|goal_context|codex_internal_context)[ >]/;
const FROM_A_PERSON = /^user\.(?!heartbeat)/;

/**
 * @param {Entry} item A message to the model, in the user's role.
 * @returns {boolean | undefined} Whether a person wrote any of it. Older versions do not say.
 */
export function saysTyped(item) {
  const kinds = item.internal_chat_message_metadata_passthrough?.content_item_kinds;
  if (!Array.isArray(kinds) || kinds.every((kind) => kind === "unknown")) return undefined;
  return kinds.some((kind) => FROM_A_PERSON.test(textOf(kind)));
}

/** @param {string} text */
export const readsAsTyped = (text) => !NOTICE.test(text);
