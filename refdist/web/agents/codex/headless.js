// A rollout's first line names its thread and its parent. Where that line is lost, a fork and its
// parent would pass for strangers, and the history that they share would count twice.

/** @import { CallEvent, Thread } from "../../core/records.js" */
/** @typedef {Thread & {headless?: boolean}} Rollout */

/** @param {string} path */
export const idInName = (path) =>
  /rollout-[^/]*([\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})[^/]*$/.exec(path)?.[1];

/** @param {Thread} thread */
const firstCallOf = ({ events }) =>
  /** @type {CallEvent | undefined} */ (events.find(({ kind }) => kind === "call"));

/**
 * Finds each headless thread's relatives by the calls that they share.
 * @param {Rollout[]} threads
 * @returns {Thread[]}
 */
export function rejoinHeadless(threads) {
  const present = new Set(threads.map(({ id }) => id));
  return threads.map((thread) => {
    if (!thread.headless || thread.ancestors.length) return thread;
    const keys = new Set(
      thread.events.flatMap((event) => (event.kind === "call" ? [event.key, event.alias] : [])),
    );
    const relatives = threads.filter((other) => !other.headless && keys.has(firstCallOf(other)?.key));
    if (relatives.some(({ ancestors }) => ancestors.includes(thread.id))) return thread;
    const absent = relatives.flatMap(({ ancestors }) => ancestors).filter((id) => !present.has(id));
    if (absent.length) return { ...thread, id: absent.sort()[0] };
    const [parent] = relatives.map(({ id }) => id).sort();
    return parent && parent !== thread.id ? { ...thread, ancestors: [parent] } : thread;
  });
}
