// Every field that the readers look at. A field that is not named here never reaches them.

/** @import { Fields } from "../io/json-picker.js" */

/** Free text, of which the readers need only the start and the end. */
const TEXT = {};

/** @param {string} names Separated by spaces. */
const whole = (names) =>
  Object.fromEntries(names.split(" ").map((name) => [name, /** @type {const} */ (true)]));

const CLAUDE_USAGE = whole("input_tokens cache_creation_input_tokens cache_read_input_tokens output_tokens");
const CLAUDE_CONTENT = { ...whole("type id tool_use_id"), text: TEXT };
const CLAUDE_SOURCE = { ...whole("isMeta commandMode"), origin: whole("kind") };

const CLAUDE_ROW = {
  ...whole("type subtype uuid parentUuid timestamp sessionId agentId requestId"),
  ...whole("isSidechain isCompactSummary isApiErrorMessage"),
  ...CLAUDE_SOURCE,
  content: TEXT,
  attachment: { ...CLAUDE_SOURCE, ...whole("type"), prompt: CLAUDE_CONTENT },
  toolUseResult: whole("durationMs totalDurationMs durationSeconds"),
  message: {
    ...whole("id model stop_reason"),
    content: CLAUDE_CONTENT,
    usage: { ...CLAUDE_USAGE, iterations: { ...CLAUDE_USAGE, ...whole("type model") } },
  },
};

const CODEX_USAGE = whole("input_tokens cached_input_tokens output_tokens");

const CODEX_PAYLOAD = {
  ...whole("type id role model turn_id call_id response_id duration"),
  ...whole("source thread_source forked_from_id parent_thread_id"),
  message: TEXT,
  output: { text: TEXT },
  item: { ...whole("type id call_id duration"), content: { text: TEXT } },
  usage: CODEX_USAGE,
  info: { total_token_usage: CODEX_USAGE, last_token_usage: CODEX_USAGE },
};

/** @type {Fields} */
export const WANTED_FIELDS = {
  ...CLAUDE_ROW,
  ...whole("parentToolUseID"),
  data: { ...whole("type agentId"), message: CLAUDE_ROW },
  payload: CODEX_PAYLOAD,
};
