// What a profile leads with: the study, the largest differences, and what lies behind the reader's figures.

/** @import { Comparison } from "../../compare/comparison.js" */
/** @import { Line } from "../../compare/profile.js" */
import { cellsOf, costBasis } from "../../compare/cells.js";
import { largestDifferences } from "../../compare/outline.js";
import { LEFT_OUT } from "../../compare/wording.js";
import { studyChooser } from "./arrangement.js";
import { whatChanged } from "./changed.js";
import { flags, html, svg } from "./elements.js";
import { address } from "./prose.js";
import { stackedBars } from "./stacked-bar.js";
import { uncachedTokens } from "./uncached.js";
import { namesIn, WHOSE } from "./whose.js";

/** @param {Comparison} comparison */
export function findings(comparison) {
  const { monthly, uncached, divisions, whose } = comparison;
  const differences = largestDifferences(comparison);
  const cards = (/** @type {(Line | undefined)[]} */ lines, isExplained = false) =>
    html(
      "div",
      { class: "rd-findings" },
      ...lines.map((line) => line && card(line, comparison, isExplained)),
    );
  const aside = [monthly, uncached?.resent];
  return [
    studyBox(comparison),
    differences.length > 0 &&
      html(
        "section",
        { class: "rd-differences" },
        html("h2", {}, WHOSE[whose].differences),
        html("p", {}, LEFT_OUT),
        cards(differences, true),
      ),
    html(
      "div",
      { class: "rd-behind" },
      uncachedTokens(comparison),
      whatChanged(comparison),
      aside.some(Boolean) && html("section", { class: "rd-aside" }, cards(aside)),
    ),
    divisions.length > 0 &&
      html(
        "section",
        { class: "rd-prompts" },
        html("h2", {}, WHOSE[whose].prompts),
        html("div", { class: "rd-divisions" }, ...divisions.map((each) => stackedBars(each, comparison))),
      ),
  ];
}

/** @param {Comparison} comparison */
function studyBox({ study, studies, commonMarks }) {
  if (!study) return "";
  return html(
    "section",
    { class: "rd-study" },
    html("h2", {}, `Beside ${study.name}`),
    studies.length > 1 && studyChooser,
    html("p", {}, study.sentence),
    html(
      "p",
      { class: "rd-study-how" },
      [study.why, study.counting].filter(Boolean).join(" "),
      ...commonMarks.flatMap((mark) => [...flags([mark]), ` on ${mark.extent}.`]),
    ),
  );
}

/**
 * A line as two bars from zero, which can be read without a key.
 * @param {Line} line
 * @param {Comparison} comparison
 * @param {boolean} isExplained Any metric can be among the largest differences, so those say what they are.
 */
function card({ title, metric, lead, marks }, comparison, isExplained) {
  const { row, local, from } = lead;
  if (!row || !local) return "";
  const cells = cellsOf(lead);
  const study = comparison.catalog.studies.find(({ id }) => id === row.study)?.name ?? row.publication;
  const factor = cells.difference.endsWith("×") ? `${cells.difference} ${study}'s` : cells.difference;
  const gap = row.over && cells.position ? `${cells.position} of ${row.over}s` : factor;
  const owner = namesIn(comparison)?.later ?? WHOSE[comparison.whose].column;
  const months = local.basis?.of === "month" ? local.basis.count : 0;
  const howTaken = [
    months > 1 && `${local.statistic} of ${months} whole months`,
    local.reported ? costBasis(from?.totals) : metric.unit === "usd" && from?.prices && "at list prices",
  ].filter(Boolean);
  const full = metric.unit === "share" ? 1 : Math.max(local.value, row.value) || 1;
  const bar = (/** @type {string} */ name, /** @type {string} */ text, /** @type {number} */ value) => [
    html("dt", {}, name),
    html(
      "dd",
      {},
      html("b", {}, text),
      svg(
        "svg",
        { "aria-hidden": "true" },
        svg("rect", { width: `${(100 * value) / full}%`, height: "100%", rx: 2 }),
      ),
    ),
  ];
  return html(
    "article",
    { class: "rd-finding" },
    html("h3", {}, html("a", { href: address(`metrics/${metric.slug}/`) }, title)),
    html("p", { class: "rd-finding-gap" }, gap),
    isExplained && html("p", { class: "rd-finding-gist" }, metric.gist),
    html("dl", {}, ...bar(owner, cells.local, local.value), ...bar(study, cells.published, row.value)),
    html(
      "p",
      { class: "rd-finding-source" },
      `${cells.published} ${cells.across}, `,
      html("cite", {}, cells.publication),
      ...flags(marks),
      howTaken.length > 0 && html("span", { class: "rd-mine" }, ` ${owner}: ${howTaken.join(", ")}`),
    ),
  );
}
