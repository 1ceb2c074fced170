// The records that the log modules pass along. Nothing here runs.
//
//   files -> a reader per agent -> Thread -> merge -> Timeline -> workload -> figures
//
// Times are milliseconds since 1970 and durations are seconds. NaN means "not logged", so that
// whatever is worked out from a missing time is missing too.

/**
 * @typedef {object} PickedFile
 * @property {File} file
 * @property {string} path
 * @property {boolean} [recognised] Seen to be a log.
 * @property {File} [wal] A database's write-ahead log.
 * @property {boolean} [inputHoldsCache] The reader's answer, where a table's counts leave that open.
 */

/**
 * A count is NaN where it is unknown. A call whose tokens were not logged still counts as a step.
 * @typedef {object} Usage
 * @property {number} prompt The whole prompt, cached part included.
 * @property {number} cached
 * @property {number} output Reasoning included.
 * @property {number} [written] The part of the prompt that was written to the cache.
 * @property {number} [writtenLong] The part of that which was written for an hour.
 * @property {number} [reasoning] Absent where it is not logged apart.
 * @property {boolean} cacheLogged
 * @property {string} model Empty when not logged.
 * @property {Usage[]} [passes] The calls that this usage sums up, when there are several.
 * @property {number} [reportedUsd] Its cost in dollars, where the log states one. Zero states none.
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
 * @property {number} [seconds] Its own duration, where that is logged.
 * @property {string} [after] The key of the call before it, where that is not the one logged before it.
 * @property {boolean} [aside] Made for a compaction, a title or the like. As a subagent's call does, it
 *   counts in totals and per call, but in no turn or session.
 * @property {number} [sums] The usage adds up this many calls, or NaN of them. It gives no figure per call.
 * @property {Piece[]} [added] What was logged since the call before it, in order. After a compaction, that is the
 *   summary and the kept messages, and only those hold a `reply`. Absent where the log does not say.
 * @property {boolean} [inherits] Its prompt holds earlier conversation that this log does not.
 * @property {boolean} [compacted] Since the call before it. Needed with `after`, as a compaction is on one branch only.
 */

/**
 * @typedef {"system" | "developer" | "definitions" | "injected" | "prompt" | "result" | "reply" | "summary"} Part
 * @typedef {[part: Part, bytes: number]} Piece
 */

/**
 * @typedef {object} ToolEvent
 * @property {"tool"} kind
 * @property {string} key
 * @property {CallEvent} [call] Set where the key is only unique within a call.
 * @property {number} time
 * @property {number} end When its result was logged.
 * @property {number} seconds The runner's own measure.
 * @property {string} [name] Only ever set against the agent's `shellTools`.
 * @property {boolean} [failed] Absent where the outcome is not known.
 * @property {boolean} [stray] Made for a prompt that led to no counted call, and so part of no turn.
 */

/** @typedef {{model: string, until: number, usd: number}} ReportedSum For the calls to a logged model since its last sum. */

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
 * @property {ReportedSum[]} [reported] The dollars that the log states for this session with its subagents, earliest first.
 * @property {number} [person] Tells people apart, in a log that may pool a team. Never their name.
 * @property {Lack[]} [lacks] What this log does not record, though the agent's others do.
 * @property {any[]} [pieces] What the agent's `assemble` rule still has to turn into events.
 */

/** @typedef {"compactions" | "subagents" | "sessions" | "dates" | "times" | "models" | "cache" | "writes"} Lack */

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
 * @property {{code: any}[]} [notices] What a count cannot say. Each gets the `files` field.
 */

/**
 * @typedef {"changed" | "unreadable" | "compressed" | "broken" | "orphan" | "malformed" | "columns" | "table" | "contested" | "foreign" | "empty" | "twin" | "twice" | "unopened"} SkipReason
 * @typedef {{path: string, reason: SkipReason, rivals?: string[], problem?: {code: any}}} Skipped
 *   `rivals` names the agents that contest it, and `problem` says more than the reason does.
 * @typedef {{path: string, unnamed: string, threads: Thread[], tally: LineTally}} ReadFile
 *   `unnamed` is the id that a session gets where the log gives it none.
 */

/**
 * A thread after merging: only what is its own.
 * @typedef {object} Timeline
 * @property {string} agent
 * @property {boolean} subagent
 * @property {number} [person]
 * @property {Thread["reported"]} [reported]
 * @property {Lack[]} lacks
 * @property {Timeline} [session] For a subagent, the main thread that it worked for.
 * @property {Call[]} calls
 * @property {Call[]} asides
 * @property {Call[]} sums
 * @property {Turn[]} turns
 * @property {Tool[]} tools
 * @property {"unlogged" | "inherited" | "modelChange" | "doubt" | "opening"} [undivided] Why the `parts` of its
 *   calls are not to be used. With "opening", that holds only for what a first prompt is made of.
 * @property {boolean} hasBareSteps Whether any of its calls has no token counts.
 * @property {number} compacted 1, 0 or NaN.
 * @property {number} delegated Likewise: whether it started a subagent.
 * @property {number} seconds
 */

/**
 * Its counts are those of a `Usage`, held here because measuring walks every call many times.
 * @typedef {object} Call
 * @property {number} prompt
 * @property {number} cached
 * @property {number} output
 * @property {number | undefined} reasoning
 * @property {boolean} cacheLogged
 * @property {string} loggedModel
 * @property {boolean} final
 * @property {number} count 1, but for a sum.
 * @property {string} model The price list's name for it, or else the log's.
 * @property {Cost | undefined} cost
 * @property {Bill | undefined} bill Only where it has no cost at list prices.
 * @property {number} day See days.js.
 * @property {number} time Its first output.
 * @property {number} end Its last output.
 * @property {boolean} isStep False for an aside, a sum and any other call whose place in its thread is not known.
 * @property {number} compactions How many its thread had before it.
 * @property {Call | undefined} previous
 * @property {Turn | undefined} opens The turn that it is the first call of.
 * @property {number[] | undefined} parts Its prompt's tokens, in the order of `PARTS` in measure/parts.js.
 * @property {boolean} followsTool
 * @property {number} tools How many it asked for.
 * @property {number} seconds From what set it off to its last output.
 * @property {number} wait From the call before it to its own start, if it follows a tool result.
 */

/**
 * In US dollars, at list prices.
 * @typedef {object} Cost
 * @property {number} total
 * @property {number} short The total with every cache write at the 5-minute rate.
 * @property {number} reads
 * @property {number} uncached Input and cache writes.
 * @property {number} output
 * @property {number} writtenTokens
 * @property {number} writePremium What a token written for 5 minutes costs more than one that is read.
 * @property {number} inputPremium Likewise for a token of plain input.
 */

/**
 * Dollars that a log states: for one call, or for a session's `size` calls of one model, which share the bill.
 * @typedef {{usd: number, size: number, ofSession: boolean}} Bill
 */

/**
 * @typedef {object} Pricer
 * @property {(logged: string) => string} nameOf The price list's name for a model, or else the log's.
 * @property {(usage: Usage, time: number, isSum: boolean) => Cost | undefined} costOf Nothing for an
 *   unknown model or count.
 */

/**
 * @typedef {{calls: Call[], tools: number, seconds: number, pause: number}} Turn
 * @typedef {{day: number, model: string, seconds: number, call?: Call, shell: number, failed: number}} Tool
 *   `shell` and `failed` are 1, 0 or NaN.
 * @typedef {{agent?: string, model?: string, from?: string, to?: string, previous?: boolean}} Filter
 *   Dates are YYYY-MM-DD, both included. With dates, `previous` asks for the period before them too.
 * @typedef {{agents: string[], models: string[], months: string[], from?: string, to?: string}} Extent What there is to filter.
 */

export {};
