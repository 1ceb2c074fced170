// The records that the log modules pass along. Nothing here runs.
//
//   files -> a reader per agent -> Thread -> merge -> Timeline -> population -> figures
//
// Times are milliseconds since 1970 and durations are seconds. NaN means "not logged", so that
// whatever is worked out from a missing time is missing too.

/** @typedef {{file: File, path: string, recognised?: boolean}} PickedFile `recognised`: seen to be a log. */

/**
 * @typedef {object} Usage
 * @property {number} prompt The whole prompt, cached part included.
 * @property {number} cached
 * @property {number} output
 * @property {boolean} cacheLogged
 * @property {string} model Empty when not logged.
 * @property {Usage[]} [passes] The calls that this usage sums up, when there are several.
 */

/**
 * Events with the same `key` are copies of each other.
 * @typedef {{kind: "prompt", key?: string, time: number}} PromptEvent
 * @typedef {{kind: "compaction", key: string, time: number}} CompactionEvent
 * @typedef {PromptEvent | CallEvent | ToolEvent | CompactionEvent} LogEvent
 */

/**
 * A reader may add members of its own, for its merge rules.
 * @typedef {object} CallEvent
 * @property {"call"} kind
 * @property {string} key
 * @property {string} [alias] A second key that a copy may come under.
 * @property {number} time Its first output.
 * @property {number} end Its last output.
 * @property {Usage} usage
 * @property {boolean} final False when the output count is a placeholder.
 */

/**
 * @typedef {object} ToolEvent
 * @property {"tool"} kind
 * @property {string} key
 * @property {CallEvent} [call] Set where the key is only unique within a call.
 * @property {number} time
 * @property {number} end When its result was logged.
 * @property {number} seconds The runner's own measure.
 * @property {boolean} [stray] Made for a prompt that led to no counted call, and so part of no turn.
 */

/**
 * What one file says about one conversation.
 * @typedef {object} Thread
 * @property {string} agent
 * @property {string} id
 * @property {string[]} ancestors The threads it was forked from or spawned by, nearest first.
 * @property {boolean} subagent
 * @property {LogEvent[]} events
 * @property {boolean} [echo] Seen only at second hand, in another thread's log.
 * @property {Replay} [replay]
 */

/**
 * The parent's history, where a fork seems to open with it.
 * @typedef {object} Replay
 * @property {number} length In events.
 * @property {number} forkedAt
 * @property {boolean} ofSubagent
 */

/**
 * What a reader met and could not use, or used only once.
 * @typedef {object} LineTally
 * @property {number} damaged Lines.
 * @property {number} overlong Lines.
 * @property {number} uncounted Responses without token counts.
 * @property {number} repeated Lines that gave a call's usage again.
 */

/**
 * @typedef {"changed" | "compressed" | "broken" | "malformed" | "foreign" | "empty" | "twin" | "twice" | "unopened"} SkipReason
 * @typedef {{path: string, reason: SkipReason}} Skipped
 * @typedef {{path: string, unnamed: string, threads: Thread[], tally: LineTally}} ReadFile
 *   `unnamed` is the id that a session gets where the log gives it none.
 */

/**
 * A thread after merging: only what is its own.
 * @typedef {object} Timeline
 * @property {string} agent
 * @property {boolean} subagent
 * @property {Timeline} [session] For a subagent, the main thread that it worked for.
 * @property {Call[]} calls
 * @property {Turn[]} turns
 * @property {Tool[]} tools
 * @property {boolean} compacted
 * @property {number} seconds
 */

/**
 * @typedef {object} Call
 * @property {Usage} usage
 * @property {boolean} final
 * @property {number} day See days.js.
 * @property {Call | undefined} previous
 * @property {Turn | undefined} opens The turn that it is the first call of.
 * @property {boolean} followsTool
 */

/**
 * @typedef {{day: number, calls: number, tools: number, seconds: number, pause: number}} Turn
 * @typedef {{day: number, seconds: number}} Tool
 * @typedef {{agent?: string, from?: string, to?: string}} Filter Dates are YYYY-MM-DD, both included.
 */

export {};
