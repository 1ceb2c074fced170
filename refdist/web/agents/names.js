/** The agents that refdist can name, by the id that scopes and exports use. */
export const AGENT_NAMES = new Map([
  ["claude-code", "Claude Code"],
  ["codex", "Codex"],
  ["copilot", "Copilot CLI"],
  ["gemini", "Gemini CLI"],
  ["opencode", "opencode"],
  ["grok", "Grok"],
  ["other", "another agent"],
]);

/** @param {string} id */
export const agentName = (id) => AGENT_NAMES.get(id) ?? id;
