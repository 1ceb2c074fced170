// The one thing that a table of calls can leave open, put to the reader.

/** @import { Coded } from "../../core/notice.js" */
/** @import { Input } from "../state/inputs.js" */
import { worded } from "../../core/notice.js";
import { button, html } from "./elements.js";
import { prose } from "./prose.js";

/** @param {Coded} problem */
export const isQuestion = ({ code }) => code === "inputOrPrompt";

/** @param {Input} input */
export function questionsOf({ reading, logs }) {
  const questions = reading?.problems?.filter(isQuestion) ?? [];
  if (!logs || logs.working || questions.length === 0) return [];
  return html(
    "div",
    { class: "rd-problems rd-question", role: "group", "aria-label": "A question about your table" },
    ...questions.map((question) => html("p", {}, ...prose(worded(question)))),
    button("Yes, it is the whole prompt", () => logs.answer(true)),
    button("No, they come on top", () => logs.answer(false)),
  );
}
