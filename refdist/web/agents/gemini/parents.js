// Only its folder names a subagent's parent, and a paste or a file picked alone has no folder.

/** @import { Thread } from "../../core/records.js" */
/** @typedef {Thread & {project?: string}} Session */

/**
 * @param {Session} session
 * @param {number} moment
 */
const ranToolAt = ({ events }, moment) =>
  events.some((event) => event.kind === "tool" && event.time <= moment && moment <= event.end);

/**
 * Gives each such subagent to a session of its project that was waiting for a tool when it began.
 * @param {Session[]} sessions
 * @returns {Session[]}
 */
export function withParents(sessions) {
  return sessions.map((session) => {
    if (!session.subagent || session.ancestors.length) return session;
    const waiting = sessions.filter(
      (other) =>
        !other.subagent && other.project === session.project && ranToolAt(other, session.events[0].time),
    );
    // Of a session and its imported copies, the original is the one that keeps the call.
    const [parent] = waiting.sort((a, b) => lastTimeOf(a) - lastTimeOf(b) || a.id.localeCompare(b.id));
    return parent ? { ...session, ancestors: [parent.id] } : session;
  });
}

/** @param {Session} session */
const lastTimeOf = ({ events }) => events.findLast(({ time }) => time)?.time ?? 0;
