// The profile on the page: its findings, the study's lines, and then the lines that the study lacks.

/** @import { Comparison } from "../../compare/comparison.js" */
/** @import { Line } from "../../compare/profile.js" */
import { cellsOf } from "../../compare/cells.js";
import { marksOf } from "../../compare/marks.js";
import { DIFFERS } from "../../compare/wording.js";
import { counted } from "../../core/format.js";
import { orderChooser } from "./arrangement.js";
import { byId, html } from "./elements.js";
import { findings } from "./findings.js";
import { lineOf, pageOf, reasonFor } from "./line.js";
import { priceNote } from "./price-note.js";
import { address, fold, prose } from "./prose.js";
import { stripKey } from "./strip.js";
import { namesIn, WHOSE } from "./whose.js";

/** A profile of no more lines than this folds none away, so that a figure just typed is in view. */
const LINES_IN_VIEW = 12;

// Only a page that draws a profile loads its sheets. They go among ours, so a site's own still come last.
await Promise.all(
  ["profile", "period-columns", "findings", "opened-line"].map((name) => {
    const link = html("link", {
      rel: "stylesheet",
      href: new URL(`../css/${name}.css`, import.meta.url).href,
    });
    document.querySelector('link[href$="/css/periods.css"]')?.before(link);
    return new Promise((resolve, reject) => Object.assign(link, { onload: resolve, onerror: reject }));
  }),
);

/** @param {Comparison} comparison */
export function drawProfile(comparison) {
  const { lines, whose, given } = comparison;
  // On the home page, published figures stand between the page's title and the profile.
  const title = document.getElementById("compare-your-own") ?? byId("top");
  title.dataset.empty ??= title.textContent ?? "";
  title.textContent = lines.length ? WHOSE[whose].title : title.dataset.empty;
  const [table, focused] = [byId("refdist-table"), document.activeElement];
  const parts = [
    ...(lines.length ? [...findings(comparison), ...allLines(comparison)] : []),
    given.length > 0 && unmeasured(comparison),
    lines.length > 0 && key(comparison),
  ];
  table.classList.toggle("rd-two", Boolean(comparison.earlier));
  table.replaceChildren(...parts.flatMap((part) => part || []));
  // A chooser loses the focus when it moves into the new profile.
  if (focused instanceof HTMLSelectElement) focused.focus({ preventScroll: true });
}

/** @param {Comparison} comparison */
function allLines(comparison) {
  const { lines, study } = comparison;
  const [own, lacked] = [lines.filter(({ inStudy }) => inStudy), lines.filter(({ inStudy }) => !inStudy)];
  const heading = (/** @type {string} */ text) =>
    html("div", { class: "rd-lines-heading" }, html("h2", {}, text), lines.length > 1 && orderChooser);
  if (!study || !own.length) return [heading("Line by line"), ...grouped(lines, comparison)];
  const first = [
    heading(`${counted(own.length, "metric")} beside ${study.name}`),
    ...grouped(own, comparison),
  ];
  if (!lacked.length) return first;
  const title = `${counted(lacked.length, "metric")} that ${study.name} lacks`;
  if (lines.length <= LINES_IN_VIEW) return [...first, html("h2", {}, title), ...grouped(lacked, comparison)];
  const summary = [`${title}, beside other studies`];
  return [
    ...first,
    fold("lacked", summary, () => grouped(lacked, comparison), { class: "rd-fold rd-lacked" }),
  ];
}

/**
 * @param {Line[]} lines
 * @param {Comparison} comparison
 */
function grouped(lines, comparison) {
  const groups = Map.groupBy(lines, ({ metric }) =>
    comparison.order === "difference" ? "Largest factor first" : metric.group,
  );
  return [
    columnHeads(comparison),
    ...[...groups].flatMap(([group, own]) => [
      html("h3", { class: "rd-topic" }, group),
      priceNote(own),
      ...own.map((line) => lineOf(line, comparison)),
    ]),
  ];
}

/** @param {Comparison} comparison */
function columnHeads(comparison) {
  const [whose, names] = [WHOSE[comparison.whose].column, namesIn(comparison)];
  return html(
    "div",
    { class: "rd-heads", "aria-hidden": "true" },
    names && html("span", { class: "rd-earlier" }, names.earlier),
    html("span", { class: "rd-local" }, names?.later ?? whose),
    names && html("span", { class: "rd-change" }, "Change"),
    stripKey(names?.later ?? whose.toLowerCase(), names?.earlier),
    html("span", { class: "rd-published" }, "Published, and across whom"),
    html("span", { class: "rd-difference" }, "Difference"),
    html("span", { class: "rd-position" }, "Position"),
  );
}

/**
 * Notes that apply to many lines, shown once.
 * @param {Comparison} comparison
 */
function key({ lines, inBars, catalog, now, earlier }) {
  const pairs = [...lines.flatMap(({ lead, others }) => [lead, ...others]), ...inBars];
  const has = (/** @type {string[]} */ ...words) => pairs.some(({ verdict }) => words.includes(verdict.word));
  const members = pairs.some(({ row }) => row?.over)
    ? "calls, turns, sessions or developers"
    : "calls, turns or sessions";
  const terms = new Map(
    [
      ...(has("within", "outside")
        ? [["within, outside", `The spread is where most of a population's ${members} lie.`]]
        : []),
      ...(pairs.some((pair) => cellsOf(pair).difference.endsWith("×"))
        ? [["0.5×, 2×", "As a difference: half the published figure, twice the published figure."]]
        : []),
      ...(earlier
        ? [
            [
              "change",
              "From the earlier period to the later, neither recounted. The difference and the verdict are the later one's.",
            ],
          ]
        : []),
      ...(has("differs") ? [["differs", `Here ${DIFFERS}.`]] : []),
      ...(pairs.some((pair) => cellsOf(pair).position)
        ? [["P25 to P50", `Above a quarter of a population's ${members}, and below half of them.`]]
        : []),
      ...(pairs.some(({ row }) => row?.statistic === "pooled")
        ? [["pooled", "One total divided by another."]]
        : []),
      ...pairs
        .flatMap((pair) => marksOf(pair, catalog, now))
        .map(({ text, term, meaning }) => [term ?? text, meaning]),
    ].map(([term, meaning]) => [term, meaning]),
  );
  const content = () => [
    html(
      "dl",
      {},
      ...[...terms].map(([term, meaning]) => html("div", {}, html("dt", {}, term), html("dd", {}, meaning))),
    ),
    html(
      "p",
      {},
      lines.some(({ metric }) => metric.unit !== "share") && "Strips other than shares have a log scale. ",
      html("a", { href: address("reading-a-comparison/") }, "How to read a profile"),
    ),
  ];
  return html(
    "div",
    { class: "rd-terms" },
    fold("terms", ["What the words and marks mean"], content),
    html("p", {}, "A difference describes; it does not judge."),
  );
}

/**
 * The metrics without a line, by the reason for it.
 * @param {Comparison} comparison
 */
function unmeasured({ catalog, given, measured }) {
  const missing = catalog.metrics.filter((metric) => !measured.has(metric));
  const content = () => [
    html(
      "ul",
      {},
      ...[...Map.groupBy(missing, ({ id }) => reasonFor(id, given))]
        .sort(([one], [other]) => Number(!one) - Number(!other))
        .map(([reason, metrics]) =>
          html(
            "li",
            {},
            ...metrics.flatMap((metric, at) => [
              at > 0 && ", ",
              html("a", { href: pageOf(metric) }, metric.title),
            ]),
            ". ",
            ...prose(reason || "Not in what you gave."),
          ),
        ),
    ),
    html("p", {}, html("a", { href: address("get-your-figures/") }, "What each tool gives")),
  ];
  const summary = `${counted(missing.length, "metric")} unmeasured here, and what would give ${missing.length === 1 ? "it" : "them"}`;
  return missing.length ? fold("unmeasured", [summary], content, { class: "rd-fold rd-unmeasured" }) : "";
}
