// Removes what a terminal, an editor or a chat adds to text.

// biome-ignore lint/suspicious/noControlCharactersInRegex: terminal codes start with ESC
const TERMINAL_CODE = /[\x1b␛](?:\[[\d;:?]{0,40}[A-Za-z]|\][^\x07\x1b\n]{0,300}(?:\x07|\x1b\\)|\(B)/g;
const CODE_THAT_LOST_ITS_ESCAPE = /(?:\^\[)?\[\d{1,2}(?:;\d{1,3}){0,5}m(?!\w{0,2}\])/g;
const INVISIBLE = /[\ufeff\u200b\u200e\u200f\u2060\u00ad]/g;
const SPACE_BETWEEN_THOUSANDS = /(?<=\d)[\u00a0\u202f\u2009](?=\d{3}(?!\d))/g;
const UNUSUAL_SPACE = /[\u00a0\u2000-\u200a\u202f\u3000]/g;
const CODE_FENCE = /^ {0,8}(?:```|~~~)[\w-]{0,20} {0,8}$/gm;
const SHELL_PROMPT =
  /^(?:\([\w.-]{1,40}\) )?(?:\[?[\w.-]{1,40}@[\w.-]{1,60}[: ][^\n$%#]{0,200}[$%#]|(?:PS )?[A-Z]:\\[^\n>]{0,200}>|[$%❯➜] {1,2}(?=[a-z./~]))[^\n{]{0,400}/gm;

const BOX_CHARACTER = /[\u2500-\u257f]/g;
const OPENS_BOX = /^ {0,8}[│┌├└╭╰]/;
const CLOSES_BOX = /[│┐┤┘╮╯]$/;

/**
 * Lines keep their numbers, so that a message can name one.
 * @param {string} text
 */
export function clean(text) {
  return text
    .replace(INVISIBLE, "")
    .replace(/\r{1,2}\n|[\r\u2028\u2029]/g, "\n")
    .replace(TERMINAL_CODE, "")
    .replace(CODE_THAT_LOST_ITS_ESCAPE, "")
    .replace(SPACE_BETWEEN_THOUSANDS, "")
    .replace(UNUSUAL_SPACE, " ")
    .replace(CODE_FENCE, "")
    .replace(SHELL_PROMPT, "");
}

/**
 * What joins a line to the next: nothing where the terminal broke it, else a line break.
 * @param {string} line
 * @param {string} next
 * @param {boolean} isFull Whether the line reaches the terminal's edge.
 * @param {boolean} inBox
 */
function joint(line, next, isFull, inBox) {
  if (inBox) {
    const isClosed = CLOSES_BOX.test(line.trimEnd());
    if (isFull) return isClosed && OPENS_BOX.test(next) && next.length > 1 ? "\n" : "";
    return isClosed || OPENS_BOX.test(next) ? "\n" : " ";
  }
  const splitsWord = isFull && !line.endsWith(" ") && /^[\w.,%)/:=-]/.test(next) && !/^[A-Z][a-z]/.test(next);
  return splitsWord ? "" : "\n";
}

/**
 * Mends the words, numbers and table rows that a terminal broke at its right edge.
 * A break between words may remain, so readers take a line break for a space where they can.
 * @param {string} text
 */
export function unwrap(text) {
  const lines = text.split(/\n+/);
  const width = lines.reduce((widest, line) => Math.max(widest, line.length), 0);
  let before = "\n";
  let inBox = false;
  return lines
    .map((line, index) => {
      if (before === "\n") inBox = OPENS_BOX.test(line);
      before = joint(line, lines[index + 1] ?? "", line.length === width, inBox);
      return line + before;
    })
    .join("");
}

/** @param {string} text */
export const withoutBoxes = (text) => text.replace(BOX_CHARACTER, " ");

/**
 * One long line with single spaces, in which layout no longer matters.
 * @param {string} text
 */
export const flatten = (text) => text.replace(/[\s\u2500-\u257f]{2,}|[\t\n\u2500-\u257f]/g, " ");
