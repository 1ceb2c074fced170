// Removes what a terminal, an editor or a chat adds to text.

// biome-ignore lint/suspicious/noControlCharactersInRegex: terminal codes start with ESC
const TERMINAL_CODE = /[\x1b␛](?:\[[\d;:?]{0,40}[A-Za-z]|\][^\x07\x1b\n]{0,300}(?:\x07|\x1b\\)|\(B)/g;
const CODE_THAT_LOST_ITS_ESCAPE = /(?:\^\[)?\[\d{1,2}(?:;\d{1,3}){0,5}m(?!\w{0,2}\])/g;
const INVISIBLE = /[\ufeff\u200b\u200e\u200f\u2060\u00ad]/g;
const SPACE_BETWEEN_THOUSANDS = /(?<=\d)[\u00a0\u202f\u2009](?=\d{3}(?!\d))/g;
const UNUSUAL_SPACE = /[\u00a0\u2000-\u200a\u202f\u3000]/g;
const CODE_FENCE = /^ {0,8}(?:```|~~~)[\w-]{0,20} {0,8}$/gm;
const SHELL_PROMPT =
  /^(?:\([\w.-]{1,40}\) )?(?:\[?[\w.-]{1,40}@[\w.-]{1,60}[: ][^\n$%#]{0,200}[$%#]|(?:PS )?[A-Z]:\\[^\n>]{0,200}>)[^\n{]{0,400}/gm;
const SHORT_PROMPT = /^[$%❯➜] {1,2}[a-z./~][^\n{]{0,400}/gm;
/** Tells a figure such as "% cached share: 95" from a command: it has a value, and no option or path. */
const FIGURE = /^. {1,2}[a-z](?:(?! --?[a-z])[^/@"'.]){0,120}?(?:[\t:=]|[ ,;|][~$]?\d)/i;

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
    .replace(SHELL_PROMPT, "")
    .replace(SHORT_PROMPT, (line) => (FIGURE.test(line) ? line : ""));
}
