// Lists a folder as a browser's picker does, with paths that start at its name. No file is opened.

/** @import { PickedFile } from "../../core/records.js" */
import { DiskFile } from "./disk-file.js";

/** They are large, and no agent logs into one. */
const WITHOUT_LOGS = new Set([".git", ".venv", "__pycache__", "node_modules", "site-packages"]);

/** @type {Record<string, string>} */
const CAUSES = {
  NotFound: "there is no such file or folder",
  PermissionDenied: "you have no permission to read it",
  NotCapable: "it lies outside the inputs",
};

/** @param {unknown} error */
export function causeOf(error) {
  const { name, message } = /** @type {Error} */ (error);
  return CAUSES[name] ?? message;
}

/** @param {string} location Of a link. One that leads nowhere passes for a file, and is reported if it is a log. */
function targetOf(location) {
  try {
    return Deno.statSync(location);
  } catch {
    return { isFile: true, isDirectory: false };
  }
}

/** @param {string} top */
export function walk(top) {
  /** @type {PickedFile[]} */
  const files = [];
  /** @type {{path: string, cause: string}[]} */
  const closed = [];
  const visited = new Set();
  /** @type {[location: string, path: string][]} Links are followed last, so that a folder keeps its own name. */
  const links = [[top, new DiskFile(top).name]];

  /**
   * SQLite keeps the write-ahead log beside the database itself, not beside a link to it.
   * @param {string} location
   * @param {string} path
   */
  function addLinkedWal(location, path) {
    try {
      const wal = `${Deno.realPathSync(location)}-wal`;
      if (Deno.statSync(wal).size) files.push({ file: new DiskFile(wal).asFile, path: `${path}-wal` });
    } catch (error) {
      const { name } = /** @type {Error} */ (error);
      if (name !== "NotFound") closed.push({ path: `${path}-wal`, cause: causeOf(error) });
    }
  }

  /**
   * @param {string} location
   * @param {string} path
   */
  function visit(location, path) {
    try {
      const real = Deno.realPathSync(location);
      if (visited.has(real)) return;
      visited.add(real);
      for (const entry of [...Deno.readDirSync(location)].sort((a, b) => (a.name < b.name ? -1 : 1))) {
        if (WITHOUT_LOGS.has(entry.name)) continue;
        const [inner, innerPath] = [`${location}/${entry.name}`, `${path}/${entry.name}`];
        const kind = entry.isFile || entry.isDirectory ? entry : targetOf(inner);
        if (kind.isFile && !entry.isFile && entry.name.endsWith(".db")) addLinkedWal(inner, innerPath);
        if (kind.isFile) files.push({ file: new DiskFile(inner).asFile, path: innerPath });
        else if (entry.isDirectory) visit(inner, innerPath);
        else if (kind.isDirectory) links.push([inner, innerPath]);
      }
    } catch (error) {
      closed.push({ path, cause: causeOf(error) });
    }
  }

  for (const [location, path] of links) visit(location, path);
  return { files, closed };
}
