/** Numbers equal keys, since two equal rows of one log are still two. */
export class Occurrences {
  /** @type {Map<string, number>} */
  #counts = new Map();

  /** @param {string} key */
  numbered(key) {
    const count = (this.#counts.get(key) ?? 0) + 1;
    this.#counts.set(key, count);
    return `${key} #${count}`;
  }
}
