// The page replaces an unknown name by the title that the reader picks. For that it needs the name as it
// stands in the text, with the spaces and Markdown that cleaning took out.

/** @import { Reading } from "../../core/reading.js" */

const TAKEN_OUT = "[\\s*_`\\\\\\u00ad\\u200b-\\u200f\\u2060]{0,20}";

/**
 * @param {Reading} reading
 * @param {string} text Before cleaning.
 * @returns {Reading} A name that is not found has no `line`, since nothing could be replaced.
 */
export function withNamesAsWritten(reading, text) {
  if (!reading.unknown?.some(({ line }) => line)) return reading;
  const lines = text.split(/\r{0,2}\n|[\r\u2028\u2029]/);
  const unknown = reading.unknown.map(({ line, ...each }) => {
    const letters = [...each.name.replace(/\s/g, "")].map((letter) =>
      letter.replace(/[$()*+.?[\\\]^{|}]/, "\\$&"),
    );
    const pattern = new RegExp(letters.join(TAKEN_OUT));
    const isOn = (/** @type {string} */ written) => pattern.test(written);
    // A label or a heading stands above its value. Only in JSON may the name follow.
    const above = lines.slice(0, line).findLastIndex(isOn);
    const index = above >= 0 ? above : lines.findIndex(isOn);
    const name = pattern.exec(lines[index] ?? "")?.[0];
    return name ? { ...each, name, line: index + 1 } : each;
  });
  return { ...reading, unknown };
}
