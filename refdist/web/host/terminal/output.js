// The answer goes to stdout, and progress to stderr.

const QUIET_MS = 700;

/**
 * @param {typeof Deno.stdout} stream
 * @param {string} text
 */
export function write(stream, text) {
  for (let rest = new TextEncoder().encode(text); rest.length; ) rest = rest.subarray(stream.writeSync(rest));
}

/** One line, updated in place. It appears only if reading takes a while. */
export class ProgressLine {
  #quietUntil = performance.now() + QUIET_MS;
  #shown = "";

  /**
   * @param {number} done
   * @param {number} total In bytes.
   */
  show(done, total) {
    const percent = Math.min(100, Math.floor((100 * done) / total));
    const text = `Reading ${Math.ceil(total / 1e6)} MB of logs: ${percent}%`;
    if (text === this.#shown || performance.now() < this.#quietUntil) return;
    this.#shown = text;
    write(Deno.stderr, `\r${text}`);
  }

  clear() {
    if (this.#shown) write(Deno.stderr, `\r${" ".repeat(this.#shown.length)}\r`);
    this.#shown = "";
  }
}
