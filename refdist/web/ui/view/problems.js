// What could not be read, and what would mend it.

/** @import { Catalog, UnknownName } from "../../core/types.js" */
/** @import { Inputs } from "../state/inputs.js" */
/** @import { Entry } from "./entry.js" */
import { counted } from "../../core/format.js";
import { notice, worded } from "../../core/notice.js";
import { hasFigures } from "../../core/reading.js";
import { button, html } from "./elements.js";
import { bullets, prose } from "./prose.js";
import { isQuestion, questionsOf } from "./question.js";

/**
 * @param {Inputs} inputs
 * @param {Catalog} catalog
 * @param {Entry} entry
 */
export function problemsOf(inputs, catalog, entry) {
  const damage = inputs.listed.flatMap(({ reading }) =>
    reading && hasFigures(reading)
      ? (reading.problems ?? []).filter((each) => each.files && !isQuestion(each))
      : [],
  );
  const items = inputs.listed.flatMap((input) => {
    const { reading, name, kept, unread, logs } = input;
    const problems = [
      ...(reading?.problems ?? []).filter((problem) => !damage.includes(problem) && !isQuestion(problem)),
      ...(kept && unread ? [notice("typedLinesLost", { count: unread })] : []),
      ...(logs?.foundNothing && logs.extent ? [notice("noMoreLogs")] : []),
    ];
    const messages = [
      ...problems.map((each) => prose(worded(each))),
      ...(reading?.unknown ?? []).map((unknown) => unknownName(unknown, inputs, catalog, entry)),
    ];
    return messages.map((parts) => html("li", {}, name && `${name}: `, ...parts));
  });
  return [
    ...inputs.listed.flatMap(questionsOf),
    items.length > 0 &&
      html(
        "div",
        { class: "rd-problems" },
        html("b", {}, "What could not be read"),
        html("ul", {}, ...items),
      ),
    damage.length > 0 && damagedFiles(damage),
  ];
}

/** @param {import("../../core/notice.js").Coded[]} problems Each names some files, of logs that still gave figures. */
function damagedFiles(problems) {
  const named = new Set(problems.flatMap(({ files }) => files.paths));
  const unnamed = problems.reduce((count, { files }) => count + files.count - files.paths.length, 0);
  // Of a long list only the first paths are known, so a file with two faults may be counted twice.
  const files = `${unnamed && problems.length > 1 ? "Up to " : ""}${counted(named.size + unnamed, "file")}`;
  return html(
    "details",
    { class: "rd-fold" },
    html("summary", {}, `${files} could not be read in full, so figures may miss something`),
    bullets(problems.map((problem) => worded(problem))),
  );
}

/**
 * @param {UnknownName} unknown
 * @param {Inputs} inputs
 * @param {Catalog} catalog
 * @param {Entry} entry
 */
function unknownName({ name, text, line }, inputs, catalog, entry) {
  const picker = html(
    "select",
    { class: "rd-field", "aria-label": `The metric that “${name}” means` },
    html("option", { value: "" }, "Choose a metric…"),
    ...catalog.metrics.map((metric) => html("option", { value: typedName(metric, catalog) }, metric.title)),
  );
  const use = () => {
    // A message that reads the same is not drawn again, so the text may have changed since.
    for (const now of inputs.listed) {
      const found = now.reading?.unknown?.find((each) => each.name === name && each.text === text);
      if (found && now.text && picker.value)
        return entry.correct(now, renamed(now.text, found, picker.value));
    }
    picker.focus();
  };
  return [
    `No metric is called “${name}”, so ${text} is not compared (`,
    html("code", {}, "no-reference"),
    "). ",
    line !== undefined && html("span", { class: "rd-rename" }, picker, button("Use it", use)),
  ];
}

/**
 * @param {Catalog["metrics"][number]} metric
 * @param {Catalog} catalog
 */
const typedName = ({ id, title }, { metrics }) =>
  metrics.some((other) => other.id !== id && other.title === title) ? id : title;

/**
 * @param {string} text
 * @param {UnknownName} unknown
 * @param {string} title
 */
function renamed(text, { name, line = 1 }, title) {
  const lines = text.split(/\r{0,2}\n|[\r\u2028\u2029]/);
  return lines
    .with(
      line - 1,
      lines[line - 1].replace(name, () => title),
    )
    .join("\n");
}
