// Tells from paths alone which files may be logs and which are private, by the agents' descriptions.

import { DESCRIPTIONS } from "../agents/lookup.js";
import { FROM_LOG_FOLDER, logsAmong, patternOf } from "./homes.js";

/** @import { PickedFile } from "../core/records.js" */

const RENAMED_LOG = /\.(txt|log|zst|jsonl\..*)$/i;
/** Whoever wrote them. Hidden files include the `._` file that macOS puts beside a copy on a foreign disk. */
const PRIVATE_ANYWHERE = [
  /^(\.|(auth|settings|config|secrets?|keys?)\.|id_(rsa|dsa|ecdsa|ed25519))/i,
  /(credentials?|creds|api[ _-]?keys?|private[ _-]?key)(\.|$)/i,
  /\.(env|key|pem|p12|pfx|ppk)$/i,
];
/** What file managers and people add to the name of a copy, before its extension and after it. */
const COPY_MARK = String.raw`(?:[ ._-]+(?:copy|old|bak|backup)| ?\(\d+\)| \d+)*`;
const BACKUP_MARK = "(?:[ .~_-].*)?";

const SESSION_ID = /[0-9a-f]{8}-[0-9a-f]{4}-/i;

/** @param {string} glob */
const withCopies = (glob) => patternOf(glob).replace(/\\\.\w+$/, (extension) => COPY_MARK + extension);

const AGENTS_OWN = new RegExp(
  `^(${DESCRIPTIONS.flatMap(({ neverOpen = [] }) => neverOpen.map(withCopies)).join("|")})${BACKUP_MARK}$`,
  "i",
);

/** @param {string} path */
export const nameOf = (path) => path.slice(path.lastIndexOf("/") + 1);

/** @param {PickedFile} picked */
export const tidied = (picked) => ({ ...picked, path: picked.path.replace(/^\.?\//, "") });

/** @param {string} path */
export const isPrivate = (path) => [AGENTS_OWN, ...PRIVATE_ANYWHERE].some((name) => name.test(nameOf(path)));

/** @param {string} path */
export const unpacked = (path) => path.replace(/\.(gz|zst)$/i, "");

/**
 * Agents name a log, or else its folder, by the session's id, so no other log's path ends that way.
 * @param {string} path
 * @returns {string} That end, or nothing.
 */
export function logIdOf(path) {
  const [name, folder = ""] = unpacked(path).split("/").reverse();
  if (SESSION_ID.test(name)) return name;
  return SESSION_ID.test(folder) ? `${folder}/${name}` : "";
}

/**
 * Whether the loose files come with an agent's subfolders or private files.
 * @param {string[]} paths
 */
export const isHomeContents = (paths) =>
  paths.some((path) => FROM_LOG_FOLDER.test(path) || (nameOf(path) === path && AGENTS_OWN.test(path)));

/**
 * @param {string[]} paths All of one pick, since a file's neighbours tell where it is from.
 * @returns {(picked: Omit<PickedFile, "file">) => boolean} Whether one of them may be opened.
 */
export function logTest(paths) {
  const placed = logsAmong(paths, AGENTS_OWN);
  const looseInHome = isHomeContents(paths);
  const handPicked = paths.every((path) => nameOf(path) === path);

  return ({ path, recognised }) => {
    const anyName =
      nameOf(path) === path && !looseInHome && (handPicked || recognised || RENAMED_LOG.test(path));
    return (anyName || placed.has(path)) && !isPrivate(path);
  };
}
