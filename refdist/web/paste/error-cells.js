// What a spreadsheet shows where it has no value, in any language: #DIV/0!, #ЗНАЧ!, #NV, Err:502, ####.

const ERROR = String.raw`#{2,}|#[¡¿]?\p{Lu}[\p{Lu}\d/_.]+[!?]?|#[^\s#,;|]{1,20}[!?]|(?:Err|Erro|Errore?|Fehler|Fout):\d{3}`;
const WHOLE = new RegExp(`^(?:${ERROR})$`, "u");
const FIRST = new RegExp(String.raw`^\s*(?:${ERROR})(?:$|[\t,;|]| {2})`, "u");
const LATER = new RegExp(String.raw`[\p{L})\]][ :=]+(?:${ERROR}|n/a|N/A)(?: |$)`, "u");

/** @param {string} cell */
export const isErrorCell = (cell) => WHOLE.test(cell);

/** @param {string} line */
export const startsWithErrorCell = (line) => FIRST.test(line);

/** @param {string} name */
export const runsIntoErrorCell = (name) => LATER.test(name);
