// Tells from paths alone which files may be logs and which are private, by the agents' descriptions.

import { DESCRIPTIONS, LOGGING_AGENTS } from "../agents/lookup.js";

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

/** @param {string} glob */
const patternOf = (glob) => glob.replace(/[.+?^${}()|[\]\\]/g, "\\$&").replaceAll("*", "[^/]*");

/** @param {string[]} globs */
const anyOf = (globs) => `(${globs.map(patternOf).join("|")})`;

/** @param {string} glob */
const withCopies = (glob) => patternOf(glob).replace(/\\\.\w+$/, (extension) => COPY_MARK + extension);

const AGENTS_OWN = new RegExp(
  `^(${DESCRIPTIONS.flatMap(({ neverOpen = [] }) => neverOpen.map(withCopies)).join("|")})${BACKUP_MARK}$`,
  "i",
);

const PLACES = LOGGING_AGENTS.map(({ logs: { home = "", folders = [], files } }) => ({
  home: new RegExp(`(^|/)${anyOf([home])}/`),
  folder: new RegExp(`(^|/)${anyOf([home])}/${anyOf(folders)}/`),
  subfolder: new RegExp(`^${anyOf(folders)}/`),
  file: new RegExp(`^${anyOf(files)}(\\.zst)?$`, "i"),
}));

/** @param {string} path */
export const nameOf = (path) => path.slice(path.lastIndexOf("/") + 1);

/** @param {PickedFile} picked */
export const tidied = (picked) => ({ ...picked, path: picked.path.replace(/^\.?\//, "") });

/** @param {string} path */
export const isPrivate = (path) => [AGENTS_OWN, ...PRIVATE_ANYWHERE].some((name) => name.test(nameOf(path)));

/** @param {string} path From an agent's home. */
const isInLogFolder = (path) => PLACES.some(({ subfolder }) => subfolder.test(path));

/**
 * Whether the loose files come with an agent's subfolders or private files.
 * @param {string[]} paths
 */
export const isHomeContents = (paths) =>
  paths.some((path) => isInLogFolder(path) || (nameOf(path) === path && AGENTS_OWN.test(path)));

/**
 * The folders that, whatever their name, hold an agent's private file beside a folder of its logs.
 * @param {string[]} paths
 * @returns {string[]} Each with its closing slash. The top of the pick is "".
 */
function homesAmong(paths) {
  const marked = paths.filter((path) => AGENTS_OWN.test(nameOf(path)));
  return [...new Set(marked.map((path) => path.slice(0, -nameOf(path).length)))].filter((home) =>
    paths.some((path) => path.startsWith(home) && isInLogFolder(path.slice(home.length))),
  );
}

/**
 * @param {string[]} paths All of one pick, since a file's neighbours tell where it is from.
 * @returns {(picked: Omit<PickedFile, "file">) => boolean} Whether one of them may be opened.
 */
export function logTest(paths) {
  const homes = homesAmong(paths);
  const looseInHome = isHomeContents(paths);
  const handPicked = paths.every((path) => nameOf(path) === path);

  return ({ path, recognised }) => {
    if (isPrivate(path)) return false;
    const name = nameOf(path);
    if (name === path && !looseInHome && (handPicked || recognised || RENAMED_LOG.test(name))) return true;
    const fromHomes = homes.filter((home) => path.startsWith(home)).map((home) => path.slice(home.length));
    const isInHome = fromHomes.length > 0 || PLACES.some(({ home }) => home.test(path));
    return PLACES.some(
      ({ file, folder, subfolder }) =>
        file.test(name) && (!isInHome || folder.test(path) || fromHomes.some((rest) => subfolder.test(rest))),
    );
  };
}
