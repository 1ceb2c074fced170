// Finds the logs in a pick, from paths alone. It looks for a landmark, such as `.claude`, and from there follows
// the agent's routes, such as `projects/`. A pick may start above, at or inside a landmark, and a copy may have any name.

import { LOGGING_AGENTS } from "../agents/lookup.js";

/** @import { Logs } from "../agents/contract.js" */

/**
 * @typedef {object} Folder
 * @property {string} path With its closing slash. The top of the pick is "".
 * @property {string} name
 * @property {Map<string, Folder>} folders
 * @property {string[]} files
 * @property {boolean} [notable] It or a subfolder has a name that some agent uses.
 */

/**
 * The subfolders that lead from a landmark to logs, and what the logs are called.
 * @typedef {object} Route
 * @property {RegExp[]} steps The folders still to pass.
 * @property {boolean} deep Whether logs may lie below the last of them.
 * @property {RegExp} file
 */

/**
 * An agent's home, or a folder between that and its logs.
 * @typedef {object} Landmark
 * @property {RegExp} [certain] A path that is enough to identify it.
 * @property {RegExp} [likely] A path that identifies it if the folder also holds a route.
 * @property {boolean} anyName Whether a renamed copy can be identified by what it holds.
 * @property {RegExp} [subfolder] The name of a subfolder that is enough to identify it.
 * @property {Route[]} routes
 */

/** Anyone may have a folder called "sessions" or "tmp", but not one called "workspaceStorage". */
const isDistinctive = (/** @type {string} */ name) => !/^([a-z]+|\*|\.)$/.test(name);

/** @param {string} glob */
export const patternOf = (glob) =>
  glob
    .replace(/[.+^${}()|[\]\\]/g, "\\$&")
    .replaceAll("?", "[^/]")
    .replaceAll("*", "[^/]*");

/** @param {string[]} globs */
const anyOf = (globs) => `(${globs.map(patternOf).join("|") || "(?!)"})`;

/** @param {string[]} globs */
const named = (globs) => new RegExp(`^${anyOf(globs)}$`, "i");

/** @param {string[]} globs */
const endingIn = (globs) => new RegExp(`(^|/)${anyOf(globs)}/$`);

/** @param {string[]} globs */
const logNamed = (globs) => new RegExp(`^${anyOf(globs)}(\\.gz|\\.zst)?$`, "i");

/** @param {Logs} logs */
const homesOf = ({ home, homeOn = {} }) => (home ? [home, ...Object.values(homeOn)] : []);

/**
 * @param {Logs} logs
 * @param {string} passed The start of some of its folders, with a closing slash.
 * @returns {Route[]}
 */
const routesAfter = ({ folders = [], files }, passed) =>
  folders
    .filter((folder) => `${folder}/`.startsWith(passed))
    .map((folder) => ({
      steps: (folder.slice(passed.length).match(/[^/]+/g) ?? []).flatMap((step) =>
        step === "." ? [] : named([step]),
      ),
      deep: folder !== ".",
      file: logNamed(files),
    }));

/**
 * @param {Logs} logs
 * @returns {Landmark}
 */
const homeOf = (logs) => ({
  certain: endingIn(homesOf(logs)),
  likely: endingIn(homesOf(logs).flatMap((home) => home.split("/").slice(-1))),
  anyName: true,
  routes: routesAfter(logs, ""),
});

/**
 * @param {Logs} logs
 * @returns {Landmark[]}
 */
const landmarksInside = (logs) =>
  (logs.folders ?? []).flatMap((folder) =>
    folder.split("/").flatMap((name, at, steps) => {
      const routes = routesAfter(logs, `${steps.slice(0, at + 1).join("/")}/`);
      const [next] = steps.slice(at + 1);
      if (isDistinctive(name)) return { certain: endingIn([name]), anyName: false, routes };
      if (!next) return [];
      if (name !== "*") return { likely: endingIn([name]), anyName: false, routes };
      return { anyName: true, subfolder: named([next].filter(isDistinctive)), routes };
    }),
  );

const ALL_LOGS = LOGGING_AGENTS.flatMap(({ logs }) => [
  logs,
  ...(logs.otherPlaces ?? []).map((place) => ({ ...logs, homeOn: {}, ...place })),
]);
const HOMES = ALL_LOGS.map(homeOf);
const LANDMARKS = [...HOMES, ...ALL_LOGS.flatMap(landmarksInside)];
const HOME_PATHS = ALL_LOGS.flatMap(homesOf);
const LOG_FOLDER = `${anyOf(ALL_LOGS.flatMap(({ folders = [] }) => folders))}/`;
const LOG_FILES = ALL_LOGS.flatMap(({ files }) => files).filter((glob) => !glob.startsWith("?"));

const ANY_LOG = logNamed(LOG_FILES);
const UNMISTAKABLE_LOG = logNamed(LOG_FILES.filter((glob) => !glob.startsWith("*")));
const IN_LOG_FOLDER = new RegExp(`(^|/)${LOG_FOLDER}`);
export const FROM_LOG_FOLDER = new RegExp(`^${LOG_FOLDER}`);

/** From each folder of a home's path, such as "Code" in ".config/Code/User", the steps to that home. */
const ABOVE_HOMES = HOME_PATHS.flatMap((home) => {
  const steps = home.split("/").map((step) => named([step]));
  return steps.slice(0, -1).map((name, at) => ({ name, steps: steps.slice(at + 1) }));
});
const HOME_STEPS = HOME_PATHS.map((home) => home.split("/").map((step) => named([step])));

/** A landmark has such a name or such a subfolder. Most folders have neither, and need no closer look. */
const KNOWN_NAME = named(
  [...HOME_PATHS, ...ALL_LOGS.flatMap(({ folders = [] }) => folders)]
    .flatMap((path) => path.split("/"))
    .filter((name) => name !== "*"),
);

/** @param {Iterable<string>} paths */
function treeOf(paths) {
  /** @type {Folder} */
  const top = { path: "", name: "", folders: new Map(), files: [] };
  for (const path of paths) {
    const names = path.split("/");
    let folder = top;
    for (const name of names.slice(0, -1)) {
      let inner = folder.folders.get(name);
      if (!inner) {
        inner = { path: `${folder.path}${name}/`, name, folders: new Map(), files: [] };
        folder.folders.set(name, inner);
        if (KNOWN_NAME.test(name)) folder.notable = inner.notable = true;
      }
      folder = inner;
    }
    folder.files.push(names[names.length - 1]);
  }
  return top;
}

/**
 * @param {Folder} folder
 * @param {RegExp[]} steps
 * @returns {boolean}
 */
function leadsOn({ folders }, steps) {
  if (steps.length === 0) return true;
  for (const inner of folders.values()) {
    if (steps[0].test(inner.name) && leadsOn(inner, steps.slice(1))) return true;
  }
  return false;
}

/**
 * @param {Folder} folder
 * @param {Route} route
 */
const holds = (folder, { steps, file }) =>
  steps.length ? leadsOn(folder, steps) : folder.files.some((name) => file.test(name));

/**
 * @param {Folder} folder
 * @param {Landmark} landmark
 */
const isIdentifiedByName = (folder, { certain, likely, subfolder, routes }) =>
  certain?.test(folder.path) ||
  (likely?.test(folder.path) && routes.some((route) => holds(folder, route))) ||
  (subfolder && leadsOn(folder, [subfolder]));

/**
 * What the folders above say about a folder.
 * @typedef {object} Surroundings
 * @property {Route[]} [routes] Below a landmark, the routes that still fit the path. Only they lead to logs.
 * @property {boolean} [inNamedLandmark] A landmark above was identified by name. A folder in it that only
 *   looks like another landmark belongs to a plugin.
 * @property {boolean} [amongPrograms] Other programs keep files here too, as in `.config`, so a name as common
 *   as `*.jsonl` is not enough.
 */

/**
 * @param {Iterable<string>} paths All of one pick, since a file's neighbours tell where it is from.
 * @param {RegExp} ownFile The names of the agents' private files, which mark a folder as an agent's.
 * @returns {Set<string>} Those that are named and placed as logs are.
 */
export function logsAmong(paths, ownFile) {
  /** @type {Set<string>} */
  const logs = new Set();

  /**
   * @param {Folder} folder
   * @param {Surroundings} surroundings
   */
  function visit(folder, { routes, inNamedLandmark, amongPrograms }) {
    const { notable } = folder;
    const byName = (notable ? LANDMARKS : []).filter((landmark) =>
      inNamedLandmark
        ? HOMES.includes(landmark) && landmark.certain?.test(folder.path)
        : isIdentifiedByName(folder, landmark),
    );
    const byContents =
      !inNamedLandmark && folder.files.some((name) => ownFile.test(name))
        ? LANDMARKS.filter((each) => each.anyName && each.routes.some((route) => holds(folder, route)))
        : [];
    for (const found of [...byName, ...byContents]) routes = [...(routes ?? []), ...found.routes];
    inNamedLandmark ||= byName.length > 0;
    amongPrograms ||=
      notable && ABOVE_HOMES.some(({ name, steps }) => name.test(folder.name) && leadsOn(folder, steps));

    const byAnyName = amongPrograms && !IN_LOG_FOLDER.test(folder.path) ? UNMISTAKABLE_LOG : ANY_LOG;
    const wanted = routes?.flatMap(({ steps, file }) => (steps.length ? [] : file)) ?? [byAnyName];
    for (const name of folder.files) if (wanted.some((file) => file.test(name))) logs.add(folder.path + name);

    const isUsersHome = notable && !routes && HOME_STEPS.some((steps) => leadsOn(folder, steps));
    for (const inner of folder.folders.values()) {
      visit(inner, {
        routes: routes?.flatMap((route) => {
          if (route.steps.length === 0) return route.deep ? route : [];
          return route.steps[0].test(inner.name) ? { ...route, steps: route.steps.slice(1) } : [];
        }),
        inNamedLandmark,
        amongPrograms: amongPrograms || (isUsersHome && inner.name.startsWith(".")),
      });
    }
  }

  visit(treeOf(paths), {});
  return logs;
}
