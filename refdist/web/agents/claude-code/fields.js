// Every field that the reader looks at.

import { sized, TEXT_ENDS, unionOf, whole } from "../../io/wanted.js";

const USAGE = {
  ...whole("input_tokens cache_creation_input_tokens cache_read_input_tokens output_tokens"),
  cache_creation: whole("ephemeral_1h_input_tokens"),
  output_tokens_details: whole("thinking_tokens"),
};
const RESPONSE_USAGE = { ...USAGE, iterations: { ...USAGE, ...whole("type model") } };
const CONTENT = { ...whole("type id name tool_use_id is_error"), text: TEXT_ENDS };
const AUTHORSHIP = { ...whole("isMeta commandMode promptSource"), origin: whole("kind") };

const ENTRY = {
  ...whole("type subtype uuid parentUuid timestamp sessionId agentId requestId"),
  ...whole("isSidechain isCompactSummary isApiErrorMessage"),
  ...AUTHORSHIP,
  content: TEXT_ENDS,
  attachment: {
    ...AUTHORSHIP,
    ...whole("type source"),
    prompt: CONTENT,
    sent: whole("model"),
    came: { ...whole("requestId stop_reason"), usage: RESPONSE_USAGE },
  },
  toolUseResult: whole("durationMs totalDurationMs durationSeconds"),
  message: {
    ...whole("id model stop_reason"),
    content: CONTENT,
    usage: RESPONSE_USAGE,
  },
};

const PIECES = {
  ...sized("content rendered attachment"),
  ...whole("renderedRole"),
  attachment: sized("prompt"),
  message: { ...whole("role"), ...sized("content") },
  shape: sized("system tools"),
  compactMetadata: { preservedMessages: whole("uuids"), preservedSegment: whole("headUuid tailUuid") },
};

export const FIELDS = {
  .../** @type {object} */ (unionOf(ENTRY, PIECES)),
  ...whole("parentToolUseID startTime modelUsage hasUnknownModelCost"),
  ...whole("_audit_timestamp session_id parent_tool_use_id"),
  data: { ...whole("type agentId"), message: ENTRY },
};
