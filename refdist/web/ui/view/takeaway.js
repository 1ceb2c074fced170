// The buttons that take a comparison away. What writes each form is loaded on its first use.

/** @import { Comparison } from "../../compare/comparison.js" */
import { copyText } from "./clipboard.js";
import { byId, html } from "./elements.js";
import { address } from "./prose.js";

const NOT_MADE = "That could not be made. Check your connection, reload the page and try again.";

/** @type {Record<string, (comparison: Comparison) => Promise<void>>} By the button's id. */
const ACTIONS = {
  "refdist-summary": (comparison) =>
    copy(
      "The summary",
      import("../../compare/summary.js").then(({ toSummary }) => toSummary(comparison)),
    ),
  "refdist-markdown": (comparison) =>
    copy(
      "The Markdown",
      import("../../compare/exports.js").then(({ toMarkdown }) => toMarkdown(comparison)),
    ),
  async "refdist-link"(comparison) {
    const making = makeLink(comparison);
    const [{ link, lacking }, copied] = await Promise.all([
      making,
      copyText(making.then(({ link }) => link)),
    ]);
    const state = copied ? "is copied" : "is ready to copy";
    show([`The link ${state}. Whoever has it can read these figures.`, ...lacking].join(" "), link, copied);
  },
  async "refdist-image"(comparison) {
    const { toImage } = await import("./image.js");
    await download(comparison, "png", await toImage(comparison));
  },
  async "refdist-csv"(comparison) {
    const { toCsv } = await import("../../compare/exports.js");
    await download(comparison, "csv", new Blob([toCsv(comparison)], { type: "text/csv;charset=utf-8" }));
  },
  async "refdist-json"(comparison) {
    const { comparisonDocument } = await import("../../compare/document.js");
    const text = `${JSON.stringify(comparisonDocument(comparison), null, 2)}\n`;
    await download(comparison, "json", new Blob([text], { type: "application/json;charset=utf-8" }));
  },
};

/** @param {() => Comparison} current What the page shows. */
export function enableTakeaway(current) {
  for (const [id, action] of Object.entries(ACTIONS)) {
    document.getElementById(id)?.addEventListener("click", () => {
      byId("refdist-taken").replaceChildren();
      action(current()).catch((error) => {
        say(NOT_MADE);
        console.error(error);
      });
    });
  }
}

/** @param {Comparison} comparison */
async function makeLink(comparison) {
  const { linkTo } = await import("../../compare/document.js");
  // The home page leads with published figures; whoever follows a link came for the comparison.
  const isHome = !byId("refdist").dataset.root;
  const page = isHome ? address("compare/") : location.origin + location.pathname;
  return linkTo(page, comparison);
}

/** @param {string} line */
const say = (line) => byId("refdist-taken").replaceChildren(html("p", {}, line));

/**
 * @param {Comparison} comparison
 * @param {string} extension
 * @param {Blob} content
 */
async function download(comparison, extension, content) {
  const { fileName } = await import("../../compare/heading.js");
  const [name, href] = [fileName(comparison, extension), URL.createObjectURL(content)];
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  say(`Downloading ${name}.`);
}

/**
 * @param {string} what
 * @param {Promise<string>} making
 */
async function copy(what, making) {
  const [text, copied] = await Promise.all([making, copyText(making)]);
  if (copied) say(`${what} is copied.`);
  else show(`${what} is ready to copy.`, text, false);
}

/**
 * @param {string} line
 * @param {string} text
 * @param {boolean} copied
 */
function show(line, text, copied) {
  const rows = text.includes("\n") ? 6 : 1;
  const field = html(
    "textarea",
    { id: "refdist-taken-text", class: "rd-field", rows, readonly: true, "aria-live": "off" },
    text,
  );
  byId("refdist-taken").replaceChildren(html("label", { for: field.id }, line), field);
  if (!copied) field.select();
}
