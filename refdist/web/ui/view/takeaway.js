// The buttons that take a comparison away: Markdown, CSV, JSON and a link.

/** @import { Catalog } from "../../core/types.js" */
/** @import { Reading } from "../../core/reading.js" */
/** @import { Pair } from "../../compare/matching.js" */
import { compactDocument, comparisonDocument } from "../../compare/document.js";
import { toCsv, toMarkdown } from "../../compare/exports.js";
import { toFragment } from "../../compare/link.js";
import { compare } from "../../compare/matching.js";
import { ageToday } from "./ages.js";
import { copyText } from "./clipboard.js";
import { byId, html } from "./elements.js";

/**
 * @param {Catalog} catalog
 * @param {() => {readings: Reading[], pairs: Pair[]}} current
 */
export function enableTakeaway(catalog, current) {
  byId("refdist-json").addEventListener("click", () => {
    const { readings, pairs } = current();
    const text = JSON.stringify(comparisonDocument(catalog, readings, pairs), null, 2);
    download("refdist-comparison.json", "application/json", `${text}\n`);
  });
  byId("refdist-csv").addEventListener("click", () => {
    download("refdist-comparison.csv", "text/csv", toCsv(current().pairs, catalog, ageToday));
  });
  byId("refdist-markdown").addEventListener("click", () =>
    offer("The Markdown", toMarkdown(current().pairs, catalog, ageToday)),
  );
  byId("refdist-link").addEventListener("click", async () => {
    const { readings } = current();
    const fragment = await toFragment(compactDocument(catalog, readings, compare(catalog, readings)));
    await offer(
      "The link",
      location.origin + location.pathname + fragment,
      " Whoever has it can read your figures.",
    );
  });
}

/**
 * @param {string} name
 * @param {string} type
 * @param {string} text
 */
function download(name, type, text) {
  const href = URL.createObjectURL(new Blob([text], { type: `${type};charset=utf-8` }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Copies the text, and shows it too: the browser may refuse the clipboard.
 * @param {string} what
 * @param {string} text
 */
async function offer(what, text, warning = "") {
  const copied = await copyText(text);
  const field = html(
    "textarea",
    { id: "refdist-taken-text", class: "rd-field", rows: 3, readonly: true, "aria-live": "off" },
    text,
  );
  const label = html(
    "label",
    { for: field.id },
    `${what} ${copied ? "is copied" : "is ready to copy"}.${warning}`,
  );
  byId("refdist-taken").replaceChildren(label, field);
  if (!copied) field.select();
}
