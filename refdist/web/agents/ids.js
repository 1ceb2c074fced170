import { AGENT_NAMES } from "./names.js";

/**
 * The id for an agent as a tool names it: "Claude", "claude-code", "Gemini CLI", "GitHub Copilot".
 * @param {string} name
 */
export function agentId(name) {
  const word = name.toLowerCase().replace(/^(?:github|openai) |[ -](?:code|cli)$/g, "");
  const id = word === "claude" ? "claude-code" : word;
  return AGENT_NAMES.has(id) ? id : "other";
}
