// Chooses, by path alone, which of the picked files to open. An agent's folder also holds
// credentials and a history of every prompt, and those are never read.

/** @import { PickedFile, Skipped } from "./records.js" */

const LOG_NAME = /\.(jsonl|ndjson)(\.zst)?$/i;
const RENAMED_LOG = /\.(txt|log|zst|jsonl\..*)$/i;
const NEVER_A_LOG = /^(history\.jsonl|session_index\.jsonl|journal\.jsonl|\._.*)$/i;
const AGENT_HOME = /(^|\/)\.(claude|codex)\//;
const LOG_FOLDER = /(^|\/)\.(claude\/projects|codex\/(archived_)?sessions)\//;

/** @param {string} path */
const nameOf = (path) => path.slice(path.lastIndexOf("/") + 1);

/** @param {string} path */
function mayBeLog(path) {
  const name = nameOf(path);
  if (NEVER_A_LOG.test(name)) return false;
  if (name === path) return LOG_NAME.test(name) || RENAMED_LOG.test(name);
  return LOG_NAME.test(name) && (LOG_FOLDER.test(path) || !AGENT_HOME.test(path));
}

/**
 * @param {PickedFile[]} picked
 * @returns {{open: PickedFile[], skipped: Skipped[]}}
 */
export function selectLogs(picked) {
  const files = picked.map(({ file, path }) => ({ file, path: path.replace(/^\.?\//, "") }));
  if (files.length === 1 && !files[0].path.includes("/")) return { open: files, skipped: [] };

  const logNames = new Set(files.filter(({ path }) => mayBeLog(path)).map(({ path }) => nameOf(path)));
  const seen = new Set();

  /** @param {PickedFile} entry */
  function reasonToSkip({ file, path }) {
    if (!mayBeLog(path)) return "unopened";
    if (path.endsWith(".zst") && logNames.has(nameOf(path).slice(0, -".zst".length))) return "twin";
    const identity = `${file.size} ${file.lastModified} ${path}`;
    if (seen.has(identity)) return "twice";
    seen.add(identity);
    return undefined;
  }

  /** @type {ReturnType<typeof selectLogs>} */
  const selection = { open: [], skipped: [] };
  for (const entry of files) {
    const reason = reasonToSkip(entry);
    if (reason) selection.skipped.push({ path: entry.path, reason });
    else selection.open.push(entry);
  }
  return selection;
}
