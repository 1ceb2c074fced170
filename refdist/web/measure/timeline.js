// Walks one thread's own events in order, and works out its turns, pauses and durations.

import { descriptionOf } from "../agents/lookup.js";
import { dayOf } from "../core/days.js";
import { later } from "../io/fields.js";
import { trimmed } from "./columns.js";
import { dividePrompts } from "./parts.js";

/** @import { Call, CallEvent, LogEvent, Pricer, Thread, Timeline, ToolEvent, Turn, Usage } from "../core/records.js" */

/**
 * A clock that was set back gives no duration, rather than a negative one.
 * @param {number} start
 * @param {number} end
 */
const secondsBetween = (start, end) => (end >= start ? (end - start) / 1000 : Number.NaN);

const LISTS = /** @type {const} */ (["calls", "asides", "sums", "turns", "tools"]);

/** @implements {Call} */
class WalkedCall {
  // Declared without a value, these share their numbers. Otherwise each takes 16 bytes more in every call.
  time;
  end;
  day;
  seconds;
  wait;
  /** @type {Call["previous"]} */
  previous;
  /** @type {Call["opens"]} */
  opens;
  /** @type {Call["parts"]} */
  parts;
  followsTool = false;
  tools = 0;

  /**
   * @param {CallEvent} event
   * @param {Usage} usage
   * @param {Pricer} price
   * @param {boolean} isStep
   * @param {number} compactions
   */
  constructor({ time, end, final, sums }, usage, price, isStep, compactions) {
    this.prompt = usage.prompt;
    this.cached = usage.cached;
    this.output = usage.output;
    this.reasoning = usage.reasoning;
    this.cacheLogged = usage.cacheLogged;
    this.loggedModel = usage.model;
    this.final = final;
    this.count = sums ?? 1;
    this.model = price.nameOf(usage.model);
    this.cost = price.costOf(usage, time, sums !== undefined);
    const usd = this.cost ? 0 : usage.reportedUsd;
    this.bill = usd ? { usd, size: 1, ofSession: false } : undefined;
    this.day = dayOf(time);
    this.time = time;
    this.end = end;
    this.isStep = isStep;
    this.compactions = compactions;
    this.seconds = Number.NaN;
    this.wait = Number.NaN;
  }
}

class Walk {
  /** @type {Turn | undefined} */
  #turn;
  #promptedAt = Number.NaN;
  #activeUntil = Number.NaN;
  /** When the next call was set off: the last prompt or tool result since the call before it. */
  #setOffAt = Number.NaN;
  #lastCallEnd = Number.NaN;
  #followsTool = false;
  #compactions = 0;
  /** @type {Map<string, Call> | undefined} By key, where calls name the one before them. */
  #byKey;
  #price;
  #isOrdered;
  #shellTools;

  /**
   * @param {Thread} thread
   * @param {LogEvent[]} events
   * @param {Pricer} price
   */
  constructor({ agent, subagent, person, reported, lacks = [] }, events, price) {
    this.#price = price;
    this.#isOrdered = !lacks.includes("sessions") && !lacks.includes("times");
    this.#shellTools = descriptionOf(agent).logs?.shellTools;
    if (events.some((event) => "after" in event)) this.#byKey = new Map();
    /** @type {Timeline} */
    this.timeline = {
      agent,
      subagent,
      person,
      reported,
      lacks,
      calls: [],
      asides: [],
      sums: [],
      turns: [],
      tools: [],
      undivided: "unlogged",
      hasBareSteps: false,
      compacted: lacks.includes("compactions") ? Number.NaN : 0,
      delegated: lacks.includes("subagents") ? Number.NaN : 0,
      seconds: Number.NaN,
    };
    for (const event of events) this.#take(event);
    for (const list of LISTS)
      Object.assign(this.timeline, { [list]: trimmed(/** @type {unknown[]} */ (this.timeline[list])) });
    if (!subagent && descriptionOf(agent).logs?.gives.includes("composition")) {
      const steps = events.filter((event) => event.kind === "call").filter(isStep);
      this.timeline.undivided = dividePrompts(steps, this.timeline.calls);
    }
    if (this.#compactions) this.timeline.compacted = 1;
    const first = events.find((event) => event.kind === "prompt" || (event.kind === "call" && isStep(event)));
    if (first && this.#isOrdered) this.timeline.seconds = secondsBetween(first.time, this.#activeUntil);
  }

  /** @param {LogEvent} event */
  #take(event) {
    if (event.kind === "call" && !isStep(event)) {
      const call = this.#callOf(event, event.usage);
      call.seconds = event.seconds ?? Number.NaN;
      call.tools = Number.NaN;
      this.timeline[event.sums === undefined ? "asides" : "sums"].push(call);
      return;
    }
    if (event.kind === "prompt") this.#prompt(event.time);
    else if (event.kind === "call") this.#call(event);
    else if (event.kind === "tool") this.#tool(event);
    else this.#compactions += 1;
    this.#followsTool = event.kind === "tool";
    if ("end" in event) this.#activeUntil = later(this.#activeUntil, event.end);
  }

  /** @param {number} time */
  #prompt(time) {
    const { calls, turns, subagent } = this.timeline;
    const pause = calls.length ? secondsBetween(this.#activeUntil, time) : Number.NaN;
    // Of a subagent's prompts, only the opening one can count as a turn.
    this.#turn = subagent && calls.length ? undefined : { calls: [], tools: 0, seconds: Number.NaN, pause };
    if (this.#turn) turns.push(this.#turn);
    this.#promptedAt = time;
    this.#setOffAt = later(this.#setOffAt, time);
  }

  /** @param {CallEvent} event */
  #call(event) {
    const { calls } = this.timeline;
    const turn = this.#turn;
    const passes = event.usage.passes ?? [event.usage];
    for (const usage of passes) {
      const call = this.#callOf(event, usage);
      if (this.#isOrdered)
        call.previous = event.after === undefined ? calls.at(-1) : this.#byKey?.get(event.after);
      call.opens = turn?.calls.length === 0 ? turn : undefined;
      call.followsTool = this.#followsTool;
      // The passes of one response have no times of their own.
      if (passes.length === 1) call.seconds = event.seconds ?? secondsBetween(this.#setOffAt, event.end);
      if (this.#followsTool) {
        const start = event.seconds === undefined ? this.#setOffAt : event.end - event.seconds * 1000;
        call.wait = secondsBetween(this.#lastCallEnd, start);
      }
      this.#followsTool = false;
      calls.push(call);
      turn?.calls.push(call);
      this.#byKey?.set(event.key, call);
    }
    if (turn) turn.seconds = secondsBetween(this.#promptedAt, event.end);
    this.#lastCallEnd = event.end;
    this.#setOffAt = Number.NaN;
  }

  /** @param {ToolEvent} event */
  #tool({ time, end, seconds, name, failed, stray, call: asker }) {
    // A response without token counts is no call, and its tools are not the earlier call's.
    const call = stray || asker?.usage.prompt === 0 ? undefined : this.timeline.calls.at(-1);
    if (call) call.tools += 1;
    if (this.#turn && !stray) this.#turn.tools += 1;
    this.#setOffAt = later(this.#setOffAt, end);
    this.timeline.tools.push({
      day: dayOf(time),
      model: call?.model ?? "",
      seconds: seconds >= 0 ? seconds : secondsBetween(time, end),
      call,
      shell: name && this.#shellTools ? Number(this.#shellTools.includes(name)) : Number.NaN,
      failed: Number(failed),
    });
  }

  /**
   * @param {CallEvent} event
   * @param {Usage} usage
   * @returns {Call}
   */
  #callOf(event, usage) {
    this.timeline.hasBareSteps ||= Number.isNaN(usage.prompt);
    return new WalkedCall(event, usage, this.#price, this.#isOrdered && isStep(event), this.#compactions);
  }
}

/** @param {CallEvent} event */
const isStep = ({ aside, sums }) => !aside && sums === undefined;

/**
 * @param {Thread} thread
 * @param {LogEvent[]} events Every prompt is directly followed by a call.
 * @param {Pricer} price
 */
export const timelineOf = (thread, events, price) => new Walk(thread, events, price).timeline;
