// What Codex's runner says about a tool call, around the tool's own output.

import { amountOf } from "../../io/fields.js";

/** @import { ToolEvent } from "../../core/records.js" */
/** @import { Entry } from "../../io/lines.js" */

/** The runner's lines come first, in an order and a wording that vary by version. */
const HEADER = /^(?:(?:Chunk ID|Exit code|Wall time|Process|Script|Original token|Total output)\b.*\n?)+/i;
const WALL_TIME = /^Wall time:? *(\d+(?:\.\d+)?) *(ms|milli|s)/im;
const EXIT_CODE = /^(?:Exit code|Process exited with code):? *(-?\d+)/im;
/** The oldest versions wrap the output in JSON, which ends with these. */
const JSON_EXIT_CODE = /_code": ?(-?\d+), ?"duration_seconds": ?[\d.]+\}\}$/;
const JSON_DURATION = /"duration_seconds": ?([\d.]+)\}\}$/;
/** In code mode, these run a script and wait for one. */
const SCRIPT_TOOLS = new Set(["exec", "wait"]);
const RUN_BY_SCRIPTS = new Set(["CommandExecution", "exec_command_end", "FileChange", "McpToolCall"]);
/** By an item's status or, where it has none, its type. */
const FAILED = new Map([
  ["failed", true],
  ["completed", false],
  ["SubAgentActivity", false],
]);

/** @param {unknown} exitCode */
const failedWith = (exitCode) => (Number.isInteger(exitCode) ? exitCode !== 0 : undefined);

/**
 * A script that "completed" may have run a command that failed, so only an exit code is an outcome.
 * @param {string} output
 */
function outcomeOf(output) {
  const header = HEADER.exec(output)?.[0];
  const [, amount, unit = "s"] = (header ? WALL_TIME.exec(header) : JSON_DURATION.exec(output)) ?? [];
  const exit = header ? EXIT_CODE.exec(header) : JSON_EXIT_CODE.exec(output);
  const failed = output.startsWith("Script failed") || failedWith(Number(exit?.[1]));
  return { seconds: Number(amount) / (/^s/i.test(unit) ? 1 : 1000), failed };
}

export class Outcomes {
  /** @type {Map<string, ToolEvent>} */
  #tools = new Map();
  /** @type {ToolEvent[]} In code mode, the scripts that have no result yet. */
  #scripts = [];

  /**
   * @param {string} id
   * @param {ToolEvent} tool
   */
  expect(id, tool) {
    this.#tools.set(id, tool);
    if (SCRIPT_TOOLS.has(tool.name ?? "")) this.#scripts.push(tool);
  }

  /** @param {Entry} event */
  readEvent({ type, call_id, id, duration, exit_code, status }) {
    const failed = failedWith(exit_code) ?? FAILED.get(status ?? type);
    const tool = this.#tools.get(call_id ?? id);
    if (tool) {
      tool.failed ??= failed;
      if (duration && Number.isNaN(tool.seconds))
        tool.seconds = amountOf(duration.secs) + amountOf(duration.nanos) / 1e9;
    } else if (RUN_BY_SCRIPTS.has(type)) {
      // What a script runs has an id of its own, and does not name the script.
      const script = this.#scripts.find((each) => each.failed === undefined) ?? this.#scripts.at(-1);
      if (script) script.failed ||= failed ?? script.failed;
    }
  }

  /**
   * @param {string} id
   * @param {string} output
   * @param {number} time
   */
  readResult(id, output, time) {
    const tool = this.#tools.get(id);
    if (!tool || !Number.isNaN(tool.end)) return;
    this.#scripts = this.#scripts.filter((script) => script !== tool);
    tool.end = time;
    const { seconds, failed } = outcomeOf(output);
    tool.failed = failed ?? tool.failed;
    if (seconds >= 0) tool.seconds = seconds;
  }

  /** An interrupted script may never get a result. */
  startTurn() {
    this.#scripts = [];
  }
}
