// The one list of agents. All other code reaches them through it.

import claudeCode from "./claude-code/agent.js";
import codex from "./codex/agent.js";
import copilot from "./copilot/agent.js";
import cursor from "./cursor/agent.js";
import gemini from "./gemini/agent.js";
import opencode from "./opencode/agent.js";
import pi from "./pi/agent.js";
import table from "./table/agent.js";
import vscodeCopilot from "./vscode-copilot/agent.js";

/** @type {import("./contract.js").Agent[]} */
export const AGENTS = [claudeCode, codex, copilot, cursor, gemini, opencode, pi, table, vscodeCopilot];
