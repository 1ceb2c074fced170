// Reads the token counts of a Claude Code response.

import { textOf, tokensOf } from "../../io/fields.js";
import { passesOf } from "../anthropic-usage.js";

/** @import { Usage } from "../../core/records.js" */
/** @import { Entry } from "../../io/lines.js" */

/**
 * @param {Entry | undefined} logged
 * @param {string} model
 * @returns {Usage}
 */
function usageOf(logged, model) {
  const cached = tokensOf(logged?.cache_read_input_tokens);
  const written = tokensOf(logged?.cache_creation_input_tokens);
  // The API gives null for a cache count of zero, but never for the input.
  const input =
    logged?.input_tokens === null && written + cached ? Number.NaN : tokensOf(logged?.input_tokens);
  const output = tokensOf(logged?.output_tokens);
  const thinking = logged?.output_tokens_details?.thinking_tokens;
  return {
    prompt: input + written + cached,
    cached,
    output,
    reasoning: typeof thinking === "number" && tokensOf(thinking) <= output ? thinking : undefined,
    written,
    writtenLong: Math.min(written, tokensOf(logged?.cache_creation?.ephemeral_1h_input_tokens) || 0),
    cacheLogged: typeof logged?.cache_read_input_tokens === "number",
    model,
  };
}

/** @param {Entry} message */
export function usageOfResponse(message) {
  const model = textOf(message.model);
  const passes = passesOf(message.usage);
  if (passes.length === 1) return usageOf(passes[0], model);
  const usage = usageOf(message.usage, model);
  usage.passes = passes.map((pass) => usageOf(pass, textOf(pass.model) || model));
  return usage;
}

/** @param {Usage} usage */
export const isSound = (usage) =>
  usage.prompt + usage.output >= 0 &&
  (usage.passes ?? []).every((pass) => pass.prompt > 0 && pass.output >= 0);
