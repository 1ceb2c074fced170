// Tells from its path alone whether a file may be a log, by the agents' descriptions.

import { LOGGING_AGENTS } from "../agents/lookup.js";

const RENAMED_LOG = /\.(txt|log|zst|jsonl\..*)$/i;
const PRIVATE = /^(\.|(auth|settings|config)\.)/i;
/** macOS writes such a file beside each one that it copies to a foreign disk. */
const RESOURCE_FORK = "._*";

/** @param {string[]} globs */
const anyOf = (globs) =>
  `(${globs.map((glob) => glob.replace(/[.+?^${}()|[\]\\]/g, "\\$&").replaceAll("*", "[^/]*")).join("|")})`;

const PLACES = LOGGING_AGENTS.map(({ logs: { home, folders, files } }) => ({
  home: new RegExp(`(^|/)${anyOf([home])}/`),
  folder: new RegExp(`(^|/)${anyOf([home])}/${anyOf(folders)}/`),
  file: new RegExp(`^${anyOf(files)}(\\.zst)?$`, "i"),
}));

const NEVER_OPENED = new RegExp(
  `^${anyOf([RESOURCE_FORK, ...LOGGING_AGENTS.flatMap(({ logs }) => logs.neverOpen ?? [])])}$`,
  "i",
);

/** @param {string} path */
export const nameOf = (path) => path.slice(path.lastIndexOf("/") + 1);

/** @param {string} path */
export const isNeverOpened = (path) => NEVER_OPENED.test(nameOf(path));

/**
 * @param {string} path
 * @param {boolean} handPicked No folder came with it.
 */
export function mayBeLog(path, handPicked) {
  if (isNeverOpened(path)) return false;
  const name = nameOf(path);
  const fitting = PLACES.filter(({ file }) => file.test(name));
  if (name === path)
    return fitting.length > 0 || RENAMED_LOG.test(name) || (handPicked && !PRIVATE.test(name));
  const isInHome = PLACES.some(({ home }) => home.test(path));
  return fitting.some(({ folder }) => !isInHome || folder.test(path));
}
