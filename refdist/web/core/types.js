// The shapes that the browser's modules share. Nothing here runs.

/** @import { Scope } from "./scope.js" */

/**
 * @typedef {"share" | "ratio" | "tokens" | "count" | "seconds" | "usd"} Unit
 * @typedef {"pooled" | "mean" | "median"} Statistic
 * @typedef {[rank: number, value: number]} Percentile
 */

/**
 * What the build knows, written by refdist/render/catalog.py.
 * @typedef {object} Catalog
 * @property {number} applicabilityMonths The age from which a comparison is called weaker.
 * @property {Metric[]} metrics By group.
 * @property {Study[]} studies
 * @property {Row[]} rows
 * @property {Mapping[]} mappings
 * @property {{id: string, name: string, anyAgent?: boolean}[]} agents
 */

/**
 * @typedef {object} Metric
 * @property {string} id
 * @property {string} slug
 * @property {string} title
 * @property {string} gist The first sentence of its definition.
 * @property {string} group
 * @property {Unit} unit
 * @property {string[]} aliases Other names that people use for it.
 * @property {string} [over] "call", "turn", "session" and the like.
 * @property {[shade: number, letter: string]} [swatch] Of a part of the prompt, the same in every bar.
 */

/**
 * One published figure.
 * @typedef {object} Row
 * @property {string} id Stable across builds.
 * @property {string} metric
 * @property {string} citation
 * @property {string} publication Its short name.
 * @property {string} [set] The name of the added set that it comes from.
 * @property {string} population
 * @property {string} measuredAt
 * @property {string} measured The collection period in words.
 * @property {number} value
 * @property {Statistic} [statistic]
 * @property {"developer"} [over] It ranges over people, each with their default figure, not over the metric's own.
 * @property {string} kind The statistic in words: "mean per call".
 * @property {Scope} scope
 * @property {string[]} [agents] Those that its publication is about, where the scope names none. Anyone may compare.
 * @property {string} [counting] The scope's counting rules in words.
 * @property {Percentile[]} percentiles Ascending; a median is there as rank 50.
 * @property {[low: number, high: number]} [spread] Ranks.
 * @property {string} [link]
 * @property {string} [note]
 * @property {string[]} [flags] "our arithmetic", "from third-party notes only".
 * @property {string} provenance One sentence on what was opened, and what is only reported.
 * @property {string} origin
 * @property {string} [pause] The scope's range of pauses in words.
 * @property {string} [size] The scope's size of prompt in words: "8,192 to 16,383 tokens".
 * @property {boolean} [otherSize] A breakdown by size: a figure of no known size does not belong beside it.
 * @property {string} study Its study's id.
 * @property {string} [unrepeatable] How it was counted, where logs cannot be counted that way.
 * @property {Percentile[]} [quantiles] Every published rank, if that is more than `percentiles`.
 * @property {boolean} [abstractOnly] Only the abstract was read, so the publication may give a spread.
 * @property {boolean} [fromNotes]
 * @property {number} rank Lower leads; see refdist/library/ranking.py.
 */

/**
 * The publications that describe one body of traffic.
 * @typedef {object} Study
 * @property {string} id
 * @property {string} name
 * @property {string} [sentence] Who was measured.
 * @property {string[]} agents Those that it has rows for, or that ran a tenth of its sessions.
 * @property {string} [set] The name of an added set; absent if it is built in.
 */

/**
 * @typedef {object} Mapping
 * @property {string} citation
 * @property {string} tool A context report's, or "agent-logs", whose labels are the parts of a prompt.
 * @property {Record<string, string[]>} buckets
 * @property {Record<string, string[]>} [undecided]
 * @property {string} [rest]
 * @property {string[]} [outside] Labels that are left out of the whole.
 * @property {Record<string, string>} [unlike] By metric, in a few words, how the tool's share is not the publication's.
 * @property {string} reason
 */

/**
 * One of the reader's figures, unrounded, in its metric's unit.
 * @typedef {object} Figure
 * @property {number} value
 * @property {Statistic} [statistic] Absent when it is not known.
 * @property {[low: number, high: number]} [range] What rounding in the input leaves open.
 * @property {string} [unlike] Its mapping's words on how it is not counted as the publication's is.
 * @property {number} [ofTokens] The whole that a context report's share is of.
 * @property {number} [withUndecided] The share with a mapping's undecided rows counted in.
 * @property {{count: number, of: string}} [basis] What it rests on; `of` is singular: "call".
 * @property {Percentile[]} [percentiles] The reader's own, at every fifth rank and P99. A saved figure may have fewer.
 * @property {string[]} [agents] The agents that it covers, where the reading's own list does not say.
 * @property {boolean} [reported] It holds dollars as the agent reported them.
 * @property {{sessions: number, leftOut: number}} [estimate] It is estimated from this many sessions, without those others.
 */

/**
 * Only ever shown: neither the name nor its value is stored or exported.
 * @typedef {object} UnknownName
 * @property {string} name Exactly as it stands in the text, less a statistic or a unit beside it, which must stay.
 * @property {number} [line] The name's, from 1. Absent if the name was not found in the text, or is from a saved comparison.
 * @property {string} text The value as it was written.
 */

/**
 * A context report, put through one publication's mapping.
 * @typedef {object} Composition
 * @property {string} citation
 * @property {string} reason
 * @property {{label: string, tokens: number, share?: number, metric?: string, undecided?: boolean}[]} rows
 *   Largest first. A row without a metric is unmapped, and one without a share is left out of the whole.
 * @property {Record<string, Figure>} shares By metric id.
 */

/** @typedef {"page" | "terminal"} Medium */
/** @typedef {Record<string, string | ((fields: any, medium: Medium) => string)>} Wordings By code. */

export {};
