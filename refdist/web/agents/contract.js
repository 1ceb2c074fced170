// What an agent's folder provides. Nothing here runs.
//
//   agent.json  the description, which Python reads too (render/agents.py checks it)
//   agent.js    tells the agent's output from all other. Always loaded, so it stays small
//   the rest    reads that output, and loads when some is met

/** @import { LineTally, PickedFile, Thread } from "../core/records.js" */
/** @import { Catalog } from "../core/types.js" */
/** @import { Reading } from "../core/reading.js" */
/** @import { Json } from "../io/json.js" */
/** @import { Fields } from "../io/json-picker.js" */
/** @import { Entry } from "../io/lines.js" */

/**
 * @typedef {object} Description
 * @property {string} id The folder's name, and what scopes and exports call the agent.
 * @property {string} name
 * @property {boolean} [anyAgent] It is a format that any agent's calls may come in, and so no agent to the reader.
 * @property {string[]} [aliases] What other tools call it, in lower case.
 * @property {string[]} [neverOpen] The names of its credentials, settings and prompt history, with `*` as in
 *   `Logs`. Neither they nor copies of them are opened, and they mark their folder as an agent's home.
 * @property {{run: string, topic?: string}[]} [commands] Offered on the page; their output can be pasted.
 * @property {string} [contextTool] The `tool` of the mappings for its context report.
 * @property {InCcusage} [ccusage]
 * @property {Logs} [logs]
 */

/**
 * How ccusage's reports on this agent differ from those on others.
 * @typedef {object} InCcusage
 * @property {string[]} [rowKeys] Only this agent's rows have all of these.
 * @property {boolean} [inputExcludesCache] In every version, so no total is needed to tell.
 * @property {string[]} [reviewModels] Its sub-agents and reviews of approvals are listed as sessions; a review has one of these.
 * @property {boolean} [foldersAsSessions] Some versions list its project folders as sessions.
 */

/**
 * In a folder or a file's name, `*` stands for any characters but a slash, and `?` for one.
 * @typedef {object} Logs
 * @property {string} [home] Under the user's home folder. Nothing in it is opened outside `folders`.
 * @property {{macos?: string, windows?: string}} [homeOn] Where it differs from `home`.
 * @property {string[]} [otherHomes] Where some versions have it. The terminal looks there too.
 * @property {Setting[]} [settings] The terminal follows the first that is set, instead of those homes.
 * @property {string} [fileVariable] An environment variable that names one more log, in `home` or by a full path.
 * @property {Place[]} [otherPlaces] Where other editions keep the same logs.
 * @property {string[]} [folders] Under `home`, the usual one first. Logs may lie at any depth in them;
 *   "." stands for `home` alone.
 * @property {string[]} files The names of logs. They are also opened in a folder that is no agent's home,
 *   unless they start with `?`.
 * @property {string[]} gives The keys of `FACTS` in measure/needs.js that these logs record.
 * @property {Record<string, string>} [columns] The optional column of a table that gives each `Lack`.
 * @property {string[]} [shellTools] The names of its tools that run a command, or poll, write to or stop one.
 * @property {string} [howTo] What a reader must do first, such as switching logging on.
 * @property {number} [keptDays] After so many days the agent deletes a log, unless it is set not to.
 * @property {string} [costCaution] Why a cost from these logs may be off.
 * @property {string} [ranVersion] The version in tests/fixtures/recordings/. Recording a run sets it.
 * @property {boolean} [checked] Whether the reader was checked against logs of real work.
 */

/**
 * Its `folders` are the agent's, unless it has its own.
 * @typedef {{name: string} & Pick<Logs, "home" | "homeOn" | "otherHomes" | "settings" | "folders">} Place
 */

/**
 * An environment variable that moves an agent's home.
 * @typedef {object} Setting
 * @property {string} variable
 * @property {string} [below] The way from its folder to the home.
 * @property {string} [on] "linux", "macos" or "windows", if it counts only there.
 * @property {boolean} [several] It may list folders, with commas.
 * @property {boolean} [holdsLogs] It names the folder of logs itself.
 */

/**
 * @typedef {object} Paste
 * @property {Json[]} documents The JSON objects that the format claimed, in order.
 * @property {string} text The rest of the paste, cleaned, with its lines as they were.
 * @property {string} flat The same as one line, with single spaces and no box characters.
 * @property {Catalog} catalog
 * @property {import("../core/records.js").Filter} [filter] For a report that can be narrowed.
 */

/**
 * `at` says where the report stands: its document, or the `inkIn` the text up to it. Without it, that
 * is the format's last marker, or else its last document.
 * @typedef {Reading & {at?: Json | number}} Placed
 */

/**
 * @typedef {object} PasteFormat
 * @property {() => Promise<{read: (paste: Paste) => Placed[]}>} load `read` may find nothing after all.
 * @property {(document: Json) => boolean} [claims] The first format to claim a JSON object gets it.
 * @property {RegExp} [marker] Looked for in the flat text.
 */

/**
 * Most logs have one JSON object to a line, and a file may hold several agents' logs, one after another.
 * @typedef {object} LogFormat
 * @property {(entry: Entry) => boolean} [owns] For a paste, a file and a folder alike. It must hold for every
 *   entry that the reader needs, by fields that no other agent writes. A file with an entry that two agents
 *   own is not read, and the problem names both.
 * @property {(entry: Entry) => boolean} [adopts] For entries of a shape that others could write too. It is
 *   asked only about those that no agent owns.
 * @property {Fields} [telltales] The fields that `owns` and `adopts` look at.
 * @property {(head: string, path: string) => boolean} [ownsDocument] For any other kind of log, by its
 *   first characters. Of a database, they are "SQLite format 3" and its tables, one to a line. A paste
 *   has no path.
 * @property {(head: string, path: string) => boolean} [adoptsDocument] Likewise, but asked only about what no agent owns,
 *   JSON Lines and compressed files too.
 * @property {() => Promise<LogModule>} load
 */

/**
 * @typedef {object} LogModule
 * @property {Fields} [FIELDS] Those that the reader looks at. It cannot count on getting any other.
 * @property {new (unnamedSession: string, tally: LineTally) => LogReader} [Reader] One is made for each file.
 * @property {(picked: PickedFile, unnamedSession: string, tally: LineTally) => Promise<Thread[]>} [readDocument]
 *   It may throw `Unreadable`.
 * @property {MergeRules} MERGE_RULES
 */

/** @typedef {{read: (entry: Entry) => void, finish: () => Thread[]}} LogReader */

/**
 * Without any, events with equal keys are copies of each other, wherever they are.
 * @typedef {object} MergeRules
 * @property {(threads: Thread[]) => Thread[]} [assemble] Runs first, on all of the agent's threads: joins
 *   pieces from several files, or drops an account that a better one repeats. It must not change them.
 * @property {(threads: Thread[]) => void} [settle] Decides what takes every file to know, such as keys.
 *   It gets all of the agent's threads, originals first, whatever the order of files.
 * @property {boolean} [keyless] `assemble` takes out all copies, which spares the memory that keys take.
 * @property {boolean} [keysAmongRelatives] A key is only unique among threads with a common ancestor.
 * @property {boolean} [copiesOnlyAtStart] After a thread's first own call, a match with another is chance.
 */

/** @typedef {Description & {pasted: PasteFormat[], log?: LogFormat}} Agent */

export {};
