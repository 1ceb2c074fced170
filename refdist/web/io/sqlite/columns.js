// Finds a table's stored columns in its CREATE statement.

import { Unreadable } from "../bytes.js";

/** @typedef {{name: string, fallback: unknown}} Column `fallback` is its value in rows older than it. */

const COMMENT = /--.*|\/\*[\s\S]*?(?:\*\/|$)/;
const QUOTED = /(?:"[^"]*"?)+|(?:'[^']*'?)+|(?:`[^`]*`?)+|\[[^\]]*\]?/;
const BARE = /[-+]?[\d.]+e[-+]\d+|[-+]?[\w$.\u0080-\uffff]+|\S/;
const TOKEN = new RegExp([COMMENT, QUOTED, BARE].map(({ source }) => source).join("|"), "gi");
const TABLE_CONSTRAINT = /^(CONSTRAINT|PRIMARY|UNIQUE|CHECK|FOREIGN)$/i;
const INTEGER_TYPE = /^INTEGER($| (CONSTRAINT|PRIMARY|NOT|NULL|UNIQUE|CHECK|DEFAULT|COLLATE|REFERENCES)\b)/;

/** @param {string} token */
function unquoted(token) {
  const [quote] = token;
  if (quote === "[") return token.slice(1, -1);
  return "\"'`".includes(quote) ? token.slice(1, -1).replaceAll(quote + quote, quote) : token;
}

/**
 * The definitions between the outer brackets. `words` has "(" for each inner bracket, and `inner` what they hold.
 * @param {string} sql
 */
function definitionsIn(sql) {
  /** @type {{words: string[], inner: string[][]}[]} */
  const definitions = [];
  let depth = 0;
  for (const [token] of sql.matchAll(TOKEN)) {
    if (/^(--|\/\*)/.test(token)) continue;
    const last = definitions[definitions.length - 1];
    if (token === ")" && --depth === 0) return definitions;
    if (token === (depth === 0 ? "(" : ",") && depth <= 1) definitions.push({ words: [], inner: [] });
    else if (depth === 1 && token !== ")") last.inner[last.words.push(token) - 1] = [];
    else if (depth > 1 && token !== "(" && token !== ")") last.inner.at(-1)?.push(token);
    if (token === "(") depth++;
  }
  throw new Unreadable("broken");
}

/** @param {string} token A constant, which is all that an added column may default to. */
function constantOf(token = "NULL") {
  if (/^NULL$/i.test(token)) return null;
  if (/^(TRUE|FALSE)$/i.test(token)) return Number(/^T/i.test(token));
  return Number.isNaN(Number(token)) ? unquoted(token) : Number(token);
}

/**
 * @param {string} sql
 * @returns {{columns: Column[], rowidAlias?: string}} The alias is stored as null, and stands for the rowid.
 */
export function layoutOf(sql) {
  /** @type {Column[]} */
  const columns = [];
  const integers = [];
  let key = "";
  for (const { words, inner } of definitionsIn(sql)) {
    if (words.length === 0) throw new Unreadable("broken");
    const upper = words.map((word) => word.toUpperCase());
    if (TABLE_CONSTRAINT.test(words[0])) {
      const listed = upper.includes("PRIMARY") ? inner[upper.indexOf("PRIMARY") + 2] : undefined;
      if (listed?.length && !listed.includes(",")) key = unquoted(listed[0]);
      continue;
    }
    const name = unquoted(words[0]);
    const rest = upper.slice(1).join(" ");
    const isComputed = upper.includes("AS") && !upper.includes("STORED", upper.indexOf("AS"));
    if (isComputed) continue;
    if (INTEGER_TYPE.test(rest)) integers.push(name);
    if (upper.includes("PRIMARY") && !rest.includes("PRIMARY KEY DESC")) key = name;
    const at = upper.findIndex((word, index) => word === "DEFAULT" && upper[index - 1] !== "SET") + 1;
    columns.push({ name, fallback: at ? constantOf(inner[at]?.[0] ?? words[at]) : null });
  }
  return { columns, rowidAlias: integers.find((name) => name.toLowerCase() === key.toLowerCase()) };
}
