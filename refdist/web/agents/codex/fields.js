// Every field that the reader looks at.

import { sized, TEXT_ENDS, whole } from "../../io/wanted.js";

const USAGE = whole(
  "input_tokens cached_input_tokens cache_write_input_tokens output_tokens reasoning_output_tokens",
);

/** What the model is sent. */
const ITEM = {
  ...whole("type role"),
  ...sized("content output tools encrypted_content"),
  internal_chat_message_metadata_passthrough: whole("content_item_kinds"),
};

export const FIELDS = {
  ...whole("type timestamp"),
  payload: {
    ...ITEM,
    ...whole("id name model thread_id turn_id call_id response_id duration exit_code"),
    ...whole("source thread_source forked_from_id parent_thread_id compaction_response_id"),
    ...whole("history_base num_turns"),
    ...sized("message"),
    message: TEXT_ENDS,
    base_instructions: sized("text"),
    replacement_history: { ...ITEM, content: { text: TEXT_ENDS } },
    output: { text: TEXT_ENDS },
    item: { ...whole("type id call_id duration exit_code status"), content: { text: TEXT_ENDS } },
    usage: USAGE,
    info: { total_token_usage: { ...USAGE, ...whole("total_tokens") }, last_token_usage: USAGE },
  },
};
