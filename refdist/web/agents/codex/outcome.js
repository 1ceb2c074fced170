// What Codex's runner says about a tool call, around the tool's own output.

/** The runner's lines come first, in an order and a wording that vary by version. */
const HEADER = /^(?:(?:Chunk ID|Exit code|Wall time|Process|Script|Original token|Total output)\b.*\n?)+/i;
const WALL_TIME = /^Wall time:? *(\d+(?:\.\d+)?) *(ms|milli|s)/im;
const EXIT_CODE = /^(?:Exit code|Process exited with code):? *(-?\d+)/im;
/** The oldest versions wrap the output in JSON, which ends with these. */
const JSON_EXIT_CODE = /_code": ?(-?\d+), ?"duration_seconds": ?[\d.]+\}\}$/;
const JSON_DURATION = /"duration_seconds": ?([\d.]+)\}\}$/;

/** @param {unknown} exitCode */
export const failedWith = (exitCode) => (Number.isInteger(exitCode) ? exitCode !== 0 : undefined);

/**
 * A script that "completed" may have run a command that failed, so only an exit code is an outcome.
 * @param {string} output
 */
export function outcomeOf(output) {
  const header = HEADER.exec(output)?.[0];
  const [, amount, unit = "s"] = (header ? WALL_TIME.exec(header) : JSON_DURATION.exec(output)) ?? [];
  const exit = header ? EXIT_CODE.exec(header) : JSON_EXIT_CODE.exec(output);
  return { seconds: Number(amount) / (/^s/i.test(unit) ? 1 : 1000), failed: failedWith(Number(exit?.[1])) };
}
