// Two periods above the verdicts: their names, and what must be known of either.

/** @import { Comparison } from "../../compare/comparison.js" */
/** @import { Reading } from "../../core/reading.js" */
import { chosenDates } from "../../compare/earlier.js";
import { shortMonth, spellPeriod } from "../../core/age.js";
import { counted } from "../../core/format.js";
import { wholeMonth } from "../../core/periods.js";
import { html } from "./elements.js";
import { bullets, fold, prose } from "./prose.js";

/** In characters. More than this of the earlier period's other cautions is folded. */
const CAUTIONS_IN_VIEW = 160;

/** @param {Reading} reading */
const datesOf = ({ period, filters }) => period && chosenDates(period, filters);

/** @param {Reading} reading "Feb 2026", or "3 Feb to 9 Feb 2026". */
function periodName(reading) {
  const dates = datesOf(reading);
  if (!dates) return "";
  const { from, to } = wholeMonth(dates.from);
  return from === dates.from && to === dates.to ? shortMonth(from) : spellPeriod(dates);
}

/**
 * The headings of the reader's two columns, when two periods are shown.
 * @param {Comparison} comparison
 * @param {string} [whose] Stands for the later period where some of its column is from other inputs.
 */
export function periodNames({ earlier, alongside, period }, whose) {
  if (!earlier) return undefined;
  const [later, before] = [...alongside][0].map(periodName);
  return { earlier: before, later: (!period && whose) || later };
}

/** @param {Comparison} comparison */
export function periodsAbove(comparison) {
  const { partialCautions: partial, earlierCautions: others, earlier } = comparison;
  const isFolded = earlier && others.join(" ").length > CAUTIONS_IN_VIEW;
  const inView = isFolded ? partial : [...partial, ...others];
  const said = [
    ...inView.map((text) => html("p", {}, ...prose(text))),
    isFolded &&
      fold("earlier cautions", [`${counted(others.length, "caution")} about the earlier period`], () => [
        bullets(others),
      ]),
  ];
  return said.some(Boolean) ? [html("div", {}, ...said)] : [];
}
