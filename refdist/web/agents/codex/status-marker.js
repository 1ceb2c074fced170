/** Signed in with a plan, `/status` has limits in place of tokens. */
export const STATUS_MARKER =
  /Token usage: ?\S{1,12} total|>_ (?:OpenAI Codex|Session status).{0,1000}(?:[Ll]imits?|Context window):/;
