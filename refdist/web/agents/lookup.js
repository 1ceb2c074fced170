// Finds an agent by its id, by what a tool calls it, or by what it wrote.

import NAME_ONLY from "./name-only.json" with { type: "json" };
import { AGENTS } from "./registry.js";

/** @import { Entry } from "../io/lines.js" */
/** @import { Agent, Description, LogFormat, Logs } from "./contract.js" */
/** @typedef {Agent & {log: LogFormat, logs: Logs}} LoggingAgent */

const LINES_CHECKED = 30;

/** @type {Description[]} */
export const DESCRIPTIONS = [...AGENTS, ...NAME_ONLY];

/** Those whose logs can be read. */
export const LOGGING_AGENTS = /** @type {LoggingAgent[]} */ (AGENTS.filter(({ log }) => log));

/**
 * @param {string} id
 * @returns {Description}
 */
export const descriptionOf = (id) => DESCRIPTIONS.find((agent) => agent.id === id) ?? { id, name: id };

/**
 * Those of these agents that delete old logs.
 * @param {Iterable<string>} ids
 * @param {(id: string) => string | undefined} firstDate
 * @returns {import("../core/periods.js").Expiring[]}
 */
export const expiringAgents = (ids, firstDate) =>
  Array.from(ids, descriptionOf).flatMap(({ id, name, logs }) => {
    const starts = logs?.keptDays && firstDate(id);
    return starts ? [{ agent: name, days: Number(logs.keptDays), starts }] : [];
  });

/** @param {string} name */
const stemOf = (name) => name.toLowerCase().replace(/[ -](?:code|cli)$/, "");

const IDS_BY_STEM = new Map(
  DESCRIPTIONS.flatMap(({ id, aliases = [] }) => [id, ...aliases].map((name) => [stemOf(name), id])),
);

/** @param {string} name As a tool prints it, with or without "Code" or "CLI". */
export const agentId = (name) => IDS_BY_STEM.get(stemOf(name)) ?? "other";

/**
 * The order of the registry plays no part. More than one owner is a conflict, which the caller must report.
 * @param {Entry} entry
 */
export function entryOwners(entry) {
  const owners = LOGGING_AGENTS.filter(({ log }) => log.owns?.(entry));
  return owners.length ? owners : LOGGING_AGENTS.filter(({ log }) => log.adopts?.(entry));
}

/**
 * As `entryOwners`, for a log that is not JSON Lines.
 * @param {string} head The start of a file or a paste.
 * @param {string} [path]
 */
export function documentOwners(head, path = "") {
  const owners = LOGGING_AGENTS.filter(({ log }) => log.ownsDocument?.(head, path));
  return owners.length ? owners : documentAdopters(head, path);
}

/**
 * @param {string} head Of a file or a paste that no agent owns.
 * @param {string} [path]
 */
export function documentAdopters(head, path = "") {
  const adopters = LOGGING_AGENTS.filter(({ log }) => log.adoptsDocument?.(head, path));
  return adopters.length && head.split("\n", LINES_CHECKED).some(isOwnedLine) ? [] : adopters;
}

/** @param {string} line */
function isOwnedLine(line) {
  try {
    return entryOwners(JSON.parse(line)).length > 0;
  } catch {
    return false;
  }
}
