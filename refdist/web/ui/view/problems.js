// What could not be read, and what would mend it.

/** @import { Catalog, UnknownName } from "../../core/types.js" */
/** @import { Input, Inputs } from "../state/inputs.js" */
/** @import { Entry } from "./entry.js" */
import { counted } from "../../core/format.js";
import { worded } from "../../core/notice.js";
import { button, html } from "./elements.js";
import { prose } from "./prose.js";

const NO_MORE_LOGS =
  "Your last pick held no logs, so the figures have not changed. “Which agent do you use?” below says where logs are kept.";

/**
 * @param {Inputs} inputs
 * @param {Catalog} catalog
 * @param {Entry} entry
 */
export function problemsOf(inputs, catalog, entry) {
  const items = inputs.listed.flatMap((input) => {
    const { reading, name, kept, unread, logs } = input;
    const lost =
      kept &&
      unread &&
      `${counted(unread, "typed line")} could not be read. Text is not kept, so type that again.`;
    const messages = [
      ...[...(reading?.problems ?? []).map((each) => worded(each)), ...(lost ? [lost] : [])].map(prose),
      ...(logs?.foundNothing && logs.extent ? [[NO_MORE_LOGS]] : []),
      ...(reading?.unknown ?? []).map((unknown) => unknownName(unknown, input, inputs, catalog, entry)),
    ];
    return messages.map((parts) => html("li", {}, name && `${name}: `, ...parts));
  });
  return items.length ? [html("b", {}, "What could not be read"), html("ul", {}, ...items)] : [];
}

/**
 * @param {UnknownName} unknown
 * @param {Input} input
 * @param {Inputs} inputs
 * @param {Catalog} catalog
 * @param {Entry} entry
 */
function unknownName({ name, text }, input, inputs, catalog, entry) {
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
    input.text?.includes(name) && html("span", { class: "rd-rename" }, picker, button("Use it", use)),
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
  const lines = text.split("\n");
  const at = lines.findIndex((each, index) => index >= line - 1 && each.includes(name));
  const index = at < 0 ? lines.findIndex((each) => each.includes(name)) : at;
  return lines.map((each, place) => (place === index ? each.replace(name, () => title) : each)).join("\n");
}
