// What could not be read, and what would mend it.

/** @import { Catalog, UnknownName } from "../../core/types.js" */
/** @import { Input } from "../state/inputs.js" */
/** @import { Entry } from "./entry.js" */
import { counted } from "../../core/format.js";
import { button, html } from "./elements.js";
import { prose } from "./prose.js";

/**
 * @param {Input[]} inputs
 * @param {Catalog} catalog
 * @param {Entry} entry
 */
export function problemsOf(inputs, catalog, entry) {
  const items = inputs.flatMap((input) => {
    const { reading, name, kept, unread } = input;
    const lost =
      kept &&
      unread &&
      `${counted(unread, "typed line")} could not be read. Text is not kept, so type that again.`;
    const messages = [
      ...[...(reading?.problems ?? []), ...(lost ? [lost] : [])].map(prose),
      ...(reading?.unknown ?? []).map((unknown) => unknownName(unknown, input, catalog, entry)),
    ];
    return messages.map((parts) => html("li", {}, name && `${name}: `, ...parts));
  });
  return items.length ? [html("b", {}, "What could not be read"), html("ul", {}, ...items)] : [];
}

/**
 * @param {UnknownName} unknown
 * @param {Input} input
 * @param {Catalog} catalog
 * @param {Entry} entry
 */
function unknownName({ name, text, nearest, line = 1 }, input, catalog, entry) {
  const title = catalog.metrics.find(({ id }) => id === nearest)?.title;
  const use = () => {
    const lines = (input.text ?? "").split("\n");
    const at = lines.findIndex((each, index) => index >= line - 1 && each.includes(name));
    const index = at < 0 ? lines.findIndex((each) => each.includes(name)) : at;
    entry.correct(
      input,
      lines
        .with(
          index,
          lines[index].replace(name, () => title ?? name),
        )
        .join("\n"),
    );
  };
  return [
    `No metric is called “${name}”, so ${text} is not compared (`,
    html("code", {}, "no-reference"),
    "). ",
    title && input.text?.includes(name) && button(`Use “${title}”`, use),
  ];
}
