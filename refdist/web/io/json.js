// Finds JSON among other text: one document, one a line, or a member copied out of a larger one.

/**
 * Parsed JSON from a paste. Anything may be missing or of another type.
 * @typedef {any} Json
 */

const MAX_CANDIDATES = 300_000;
const MAX_FAILURES = 200;

/**
 * @param {Json} value
 * @returns {boolean}
 */
export const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/** @param {Json} value An object, or a list of them. */
export const documentsIn = (value) => [value].flat().filter(isObject);

/** @param {string} text What stands in for it once it is taken out, so that other lines keep their numbers. */
export const blanked = (text) => text.replace(/[^\n]+/g, "");

/**
 * The `usage` object of an API response or stream event, or the object itself.
 * @param {Json} document
 */
export const usageIn = (document) =>
  document.usage ?? document.message?.usage ?? document.response?.usage ?? document;

/**
 * @param {string} text
 * @param {number} start At an opening bracket.
 * @returns {number} Just past the bracket that closes it, or the end of the text.
 */
function endOfValue(text, start) {
  let depth = 0;
  let inString = false;
  for (let index = start; index < text.length; index++) {
    const character = text[index];
    if (character === '"') inString = !inString;
    else if (inString) index += character === "\\" ? (text[index + 1] === "\n" ? 2 : 1) : 0;
    else if (character === "{" || character === "[") depth++;
    else if ((character === "}" || character === "]") && --depth === 0) return index + 1;
  }
  return text.length;
}

/**
 * @param {string} source
 * @returns {Json | undefined}
 */
function parse(source) {
  try {
    // JSON never needs a line break, and a terminal may have put one anywhere.
    return JSON.parse(source.replaceAll("\n", ""));
  } catch {
    return undefined;
  }
}

/**
 * Yields each document with its place. One that does not parse has no `value`, and the search goes
 * on at the next line. `"usage": {…}` is yielded as `{usage: {…}}`.
 * @param {string} text
 * @returns {Generator<{value?: Json, start: number, end: number}>}
 */
export function* findJson(text) {
  const opening = /(?:\[\s{0,80})?\{\s{0,80}"/g;
  // A failure may scan to the end of the text; the budget keeps the whole search linear.
  let budget = 2 * text.length + 1_000_000;
  let failures = 0;
  let candidates = 0;
  for (let match = opening.exec(text); match; match = opening.exec(text)) {
    const start = match.index;
    if (budget < 0 || failures > MAX_FAILURES || ++candidates > MAX_CANDIDATES) {
      yield { start, end: text.length };
      return;
    }
    const end = endOfValue(text, start);
    const value = parse(text.slice(start, end));
    if (value === undefined) {
      budget -= end - start;
      failures++;
      opening.lastIndex = text.indexOf("\n", start) + 1 || text.length;
      yield { start, end: opening.lastIndex };
    } else {
      opening.lastIndex = end;
      const key = /"(\w+)" ?: ?$/.exec(text.slice(Math.max(0, start - 40), start))?.[1];
      yield { value: key ? { [key]: value } : value, start, end };
    }
  }
}
