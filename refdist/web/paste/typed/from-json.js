// Statements from JSON, also with single quotes, bare keys or comments. `JSON.parse` would hide a repeated key
// and lose the line numbers, so this reads the tokens itself.

import { onlyUnit, splitUnit } from "../unit-words.js";
import { columnOf, hasRole, isPublished } from "./statement.js";

/** @import { Statement } from "./statement.js" */
/** @typedef {{name: string, isList: boolean, members: Statement[], first: number, key?: string}} Container */

const TOKEN =
  /"((?:[^"\\\n]|\\.){0,2000})"|'([^'\n]{0,2000})'|\/\/.*|[{}[\]:,\n]|[^\s{}[\]:,"'](?:[^\n{}[\]:,"'/]|\/(?!\/)){0,200}/g;
const MAX_DEPTH = 20;
const JSON_NUMBER = /^-?\d+(?:\.\d+)?(?:e[+-]?\d+)?$/i;

/** @param {string} quoted */
function unescaped(quoted) {
  try {
    return String(JSON.parse(`"${quoted}"`));
  } catch {
    return quoted;
  }
}

/**
 * @param {Container} container
 * @param {(name: string) => boolean} isMetric
 * @returns {Statement[]}
 */
function statementsOf({ name, isList, members }, isMetric) {
  if (isList) {
    const isPair = members.length === 2 && isMetric(members[0].text);
    return isPair
      ? [{ ...members[1], name: members[0].text }]
      : members.map((member) => ({ ...member, name }));
  }
  const keys = members.map((member) => member.name);
  const value = members[columnOf(keys, "value")];
  if (!value || keys.some(isMetric)) return members;
  const names = [members[columnOf(keys, "name")]?.text, name, ...members.map(({ text }) => text)];
  const statement = { ...value, unit: members[columnOf(keys, "unit")]?.text ?? splitUnit(value.name).unit };
  if (columnOf(keys, "citation") >= 0 && value.name === "value")
    statement.problem = { code: "publishedFigure" };
  return [{ ...statement, name: names.find((text) => text && isMetric(text)) ?? names[0] ?? name }];
}

/**
 * The unit that an object gives to everything in it: `{"unit": "min", …}` or `"minutes": {…}`.
 * @param {Container} container
 */
const unitOf = ({ name, members }) =>
  members[
    columnOf(
      members.map((member) => member.name),
      "unit",
    )
  ]?.text ?? onlyUnit(name);

/**
 * Takes `{name: value}`, `{name: {value}}` and `[{metric, value, unit}]`, at any depth.
 * @param {string} text
 * @param {(name: string) => boolean} isMetric
 * @returns {{statements: Statement[], outside: string}} `outside` is the text around the JSON, on its own lines.
 */
export function statementsFromJson(text, isMetric) {
  /** @type {Statement[]} */
  const statements = [];
  /** @type {Container[]} */
  const open = [];
  /** @type {Map<string, string>} */
  const unitsByName = new Map();
  const tokens = new RegExp(TOKEN);
  const opening = /\{|\[\s{0,80}[{["]/g;
  let outside = "";
  let position = 0;
  let line = 1;
  for (let start = opening.exec(text); start; start = opening.exec(text)) {
    const before = text.slice(position, start.index);
    outside += before;
    line += before.split("\n").length - 1;
    tokens.lastIndex = start.index;
    position = text.length;
    let expectsKey = true;
    for (let match = tokens.exec(text); match; match = tokens.exec(text)) {
      const [token, double, single] = match;
      const top = open[open.length - 1];
      if (token === "\n") {
        line++;
        outside += "\n";
      } else if (token === "{" || token === "[") {
        open.push({
          name: (top?.isList ? top.name : top?.key) ?? "",
          isList: token === "[",
          members: [],
          first: statements.length,
        });
        expectsKey = true;
      } else if (token === "}" || token === "]") {
        if (hasRole(top.name, "unit") && !top.isList) {
          for (const member of top.members) unitsByName.set(member.name, member.text);
        } else for (const statement of statementsOf(top, isMetric)) statements.push(statement);
        const unit = open.length <= MAX_DEPTH && unitOf(top);
        if (unit) for (const statement of statements.slice(top.first)) statement.unit ??= unit;
        if (open.length <= MAX_DEPTH && isPublished(top.name)) {
          for (const statement of statements.slice(top.first))
            statement.problem ??= { code: "publishedFigure" };
        }
        open.pop();
        // `{"meta": {"unit": "min"}, …}` describes what stands beside it.
        if (unit && /^(?:meta|metadata|settings|config)$/i.test(top.name)) {
          open.at(-1)?.members.push({ line, name: "unit", text: unit });
        }
        expectsKey = true;
        if (open.length > 0) continue;
        position = tokens.lastIndex;
        break;
      } else if (token === ":") {
        expectsKey = false;
      } else if (token !== "," && !token.startsWith("//")) {
        const word = double === undefined ? (single ?? token.trim()) : unescaped(double);
        const last = top.members[top.members.length - 1];
        if (top.isList || !expectsKey) {
          const mark = JSON_NUMBER.test(token.trim()) ? "point" : undefined;
          top.members.push({ line, name: top.key ?? "", text: word, mark });
        } else if (last && /^\d/.test(token)) {
          last.problem = { code: "commaSplitsJson" };
        } else top.key = word;
        expectsKey = true;
      }
    }
    opening.lastIndex = position;
  }
  if (open.length > 0) {
    statements.push({ line, name: "", text: "", problem: { code: "typedJsonUnclosed" } });
  }
  for (const statement of statements) statement.unit ??= unitsByName.get(statement.name);
  return { statements, outside: outside + text.slice(position) };
}
