// One response of the model, with the tools that it asked for.

import { objectsOf, textOf, timeOf, tokensOf } from "../../io/fields.js";
import { NOT_REPORTED, vitalTokensOf, withoutCounts } from "../missing-counts.js";

/** @import { CallEvent, LineTally, LogEvent, ToolEvent, Usage } from "../../core/records.js" */
/** @import { Entry } from "../../io/lines.js" */

/** In any other state, a tool's time is not that of a result. */
const ENDED = new Set(["success", "error", "cancelled"]);
/** The runner's lines follow the command's own output. */
const BAD_EXIT =
  /\n(?:Exit Code: -?[1-9]\d*|Signal: \w+)(?:\n(?:Signal:|Background PIDs:|Process Group PGID:|<\/untrusted).*)*\s*$/;
const TIMED_OUT = /^(?:<untrusted.*\n)?Command was automatically cancelled/;

/**
 * A command that ran is logged as a success, however it ended. A cancelled call has no outcome.
 * @param {Entry} tool
 */
function hasFailed({ name, status, result }) {
  if (status !== "success") return status === "error" || undefined;
  const text = textOf(objectsOf(result)[0]?.functionResponse?.response?.output);
  return name === "run_shell_command" && (BAD_EXIT.test(text.slice(-400)) || TIMED_OUT.test(text));
}

/**
 * @param {Entry} reply
 * @param {LineTally} tally
 * @returns {Usage}
 */
function usageOf({ tokens, model }, tally) {
  if (!tokens) return NOT_REPORTED;
  const [prompt, answer] = [tokens.input, tokens.output].map(vitalTokensOf);
  const [cached, thoughts] = [tokens.cached, tokens.thoughts].map(tokensOf);
  if (!(cached <= prompt && answer + thoughts >= 0)) {
    tally.damaged += 1;
    return NOT_REPORTED;
  }
  return {
    prompt,
    cached,
    output: answer + thoughts,
    ...(typeof tokens.thoughts === "number" && { reasoning: thoughts }),
    cacheLogged: typeof tokens.cached === "number",
    model: textOf(model),
  };
}

/** All copies of one reply in a file. It is written again whenever it changes. */
export class Reply {
  usage = NOT_REPORTED;
  /** @type {Map<string, Pick<ToolEvent, "name" | "end" | "failed">>} */
  tools = new Map();

  /**
   * @param {Entry} first
   * @param {Reply | undefined} before The reply logged just before it, with no other message between.
   */
  constructor({ id, timestamp, model, tokens }, before) {
    // Older versions may log a response's words and its tools apart, with the counts on the words.
    const isRest = before?.tools.size === 0;
    if (!tokens && model && !isRest) this.usage = withoutCounts(model);
    this.key = textOf(id);
    this.time = timeOf(timestamp);
  }

  /**
   * @param {Entry} copy
   * @param {LineTally} tally
   */
  add(copy, tally) {
    const usage = usageOf(copy, tally);
    if (usage.prompt && this.usage.prompt) tally.repeated += 1;
    if (usage.prompt && !(usage.output < this.usage.output)) this.usage = usage;
    for (const [index, tool] of objectsOf(copy.toolCalls).entries()) {
      const end = ENDED.has(tool.status) ? timeOf(tool.timestamp) : Number.NaN;
      this.tools.set(textOf(tool.id) || `#${index}`, {
        name: textOf(tool.name),
        end,
        failed: hasFailed(tool),
      });
    }
  }

  /** @returns {LogEvent[]} */
  events() {
    const { key, time, usage } = this;
    // A tool's one time is that of its result. A reply written no sooner does not say when it came.
    const isTimed = ![...this.tools.values()].some(({ end }) => end <= time);
    /** @type {CallEvent} */
    const call = { kind: "call", key, time, end: isTimed ? time : Number.NaN, usage, final: true };
    /** @type {ToolEvent[]} */
    const tools = Array.from(this.tools, ([id, { name, end, failed }]) => ({
      kind: "tool",
      key: id,
      call,
      name,
      time,
      end: isTimed ? end : Number.NaN,
      seconds: Number.NaN,
      failed,
    }));
    return usage.prompt === 0 ? tools : [call, ...tools];
  }
}
