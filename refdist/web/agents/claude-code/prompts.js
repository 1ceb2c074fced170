// Decides which of a person's inputs the calls after them answer.

/** @import { LogEvent, PromptEvent } from "../../core/records.js" */
/** @import { Author } from "./authors.js" */

export class Prompts {
  /** @type {Set<LogEvent>} Those that may turn out to have led to no call. */
  #doubtful = new Set();
  /** @type {LogEvent | undefined} A command typed while a call was due anyway. */
  #interjected;
  #callIsDue = false;
  #events;

  /** @param {LogEvent[]} events A thread's, to which prompts are added, and from which they are taken back. */
  constructor(events) {
    this.#events = events;
  }

  /** The prompt that nothing has followed yet. */
  get waiting() {
    const last = this.#events.at(-1);
    return last?.kind === "prompt" ? last : undefined;
  }

  /**
   * @param {Author} author
   * @param {PromptEvent} prompt What the input is, if a person's.
   */
  noteInput(author, prompt) {
    if (author === "prompt") {
      this.#events.push(prompt);
      this.#callIsDue = true;
    } else if (author === "command") {
      this.#events.push(prompt);
      this.#doubtful.add(prompt);
      if (this.#callIsDue) this.#interjected = prompt;
    } else if (author === "local-output") {
      if (this.waiting && this.waiting === this.#interjected) this.#events.pop();
    } else if (author === "interruption") {
      this.noteFailure();
    } else if (author === "notice") {
      while (this.waiting && this.#doubtful.has(this.waiting)) this.#events.pop();
      this.#callIsDue = true;
    }
  }

  noteFailure() {
    if (this.waiting) this.#doubtful.add(this.waiting);
    this.#callIsDue = false;
  }

  noteResponse() {
    this.#callIsDue = false;
  }

  noteToolResult() {
    this.#callIsDue = true;
  }
}
