// Agents whose logs are not read, but whose rows would pass for those of one that is.

/** @import { Fields } from "../io/json-picker.js" */
/** @import { Entry } from "../io/lines.js" */

/** @type {Fields} */
export const LOOKALIKE_FIELDS = {
  sessionId: true,
  message: { parts: {} },
  usageMetadata: {},
  systemPayload: {},
};

/**
 * Qwen Code puts Gemini's messages in Claude Code's envelope.
 * @param {Entry} entry
 * @returns {string | undefined} The agent's name.
 */
export const lookalikeOf = ({ sessionId, message, usageMetadata, systemPayload }) =>
  sessionId && (message?.parts || usageMetadata || systemPayload) ? "Qwen Code" : undefined;
