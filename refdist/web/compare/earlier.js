// Two periods: which earlier figures stand alongside the reader's, and what must be said of either period.

/** @import { Period } from "../core/periods.js" */
/** @import { Earlier, Reading } from "../core/reading.js" */
/** @import { Catalog } from "../core/types.js" */
/** @import { Pair } from "./matching.js" */
/** @import { Line } from "./profile.js" */
import { spellPeriod } from "../core/age.js";
import { agentName } from "../core/catalog.js";
import { dateOfDay, dayOf } from "../core/days.js";
import { about, hasCode, notice, sentences, worded } from "../core/notice.js";
import { hasFigures } from "../core/reading.js";
import { figureForRow, overallFigure } from "./matching.js";
import { filtersInWords, titleOf } from "./wording.js";

/**
 * The dates that were asked for, which may reach beyond the days with use.
 * @param {Period} period
 * @param {Reading["filters"]} filters
 */
export const chosenDates = (period, filters) => ({
  from: filters?.from ?? period.from,
  to: filters?.to ?? period.to,
});

/**
 * A comparison has one earlier period: that of the first reading which has any.
 * @param {Reading[]} readings
 * @returns {Map<Reading, Earlier>}
 */
export function ownEarlier(readings) {
  const own = readings.flatMap((each) => (each.earlier ? [/** @type {const} */ ([each, each.earlier])] : []));
  const datesOf = (/** @type {Earlier} */ { period, filters }) => spellPeriod(chosenDates(period, filters));
  return new Map(own.filter(([, earlier]) => datesOf(earlier) === datesOf(own[0][1])));
}

/**
 * Gives each figure its earlier one, from the same input and for the same row.
 * @param {Pair[]} pairs
 * @param {Line[]} lines
 * @param {Map<Reading, Earlier>} alongside
 */
export function attachEarlier(pairs, lines, alongside) {
  for (const pair of pairs) {
    const reading = pair.from && alongside.get(pair.from);
    const figure =
      reading && (pair.row ? figureForRow(reading, pair.row) : overallFigure(reading, pair.metric.id));
    if (figure) pair.earlier = figure;
    const periods = reading && pair.from && ownPeriods(pair.from, reading, pair);
    if (periods) pair.periods = periods;
  }
  for (const line of lines) {
    const reading = alongside.get(line.from);
    const figure = line.lead.local ? line.lead.earlier : reading && overallFigure(reading, line.metric.id);
    if (figure) line.earlier = figure;
    const periods = line.lead.local
      ? line.lead.periods
      : reading && ownPeriods(line.from, reading, { metric: line.metric });
    if (periods) line.periods = periods;
    if (line.lead.local) line.title = titleOf(line.lead);
  }
}

/**
 * Counting as a study counts can turn a rise into a fall, so a change is taken from the default figures.
 * No default figure stands for one range of pauses: there it is the row's, unless that is recounted too.
 * @param {Reading} later
 * @param {Earlier} before
 * @param {Pick<Pair, "metric" | "row">} pair
 */
function ownPeriods(later, before, { metric, row }) {
  const [now, earlier] = [later, before].map((reading) => {
    if (!row?.scope.idleSeconds) return overallFigure(reading, metric.id);
    return row.counting ? undefined : figureForRow(reading, row);
  });
  return now && earlier && { now, earlier };
}

/**
 * A reading's cautions, with one more if its period is not over. That names today's date, so it stays true once saved.
 * @param {Reading} reading
 * @param {Date} now
 */
export function cautionsAt({ period, filters, cautions = [] }, now) {
  const today = dateOfDay(dayOf(now.getTime()));
  const dates = period && chosenDates(period, filters);
  // Logs that reach today are not partial unless a period was chosen.
  if (!dates || dates.from > today || dates.to < today || (dates.to === today && !filters?.to))
    return cautions;
  const partial = cautions.find((caution) => hasCode(caution, "partialPeriod"));
  if (partial?.savedBeforeItEnded) return cautions;
  const notOver = notice("partialPeriod", { period: dates, ...partial, notOverOn: today });
  return [notOver, ...cautions.filter((caution) => caution !== partial)];
}

/**
 * What holds for the earlier period alone.
 * @param {Reading} later
 * @param {Earlier} earlier
 * @param {Catalog} catalog
 * @param {Date} now
 */
export function earlierCautions(later, earlier, catalog, now) {
  const coverage = (/** @type {Reading} */ { agents = [], filters }) =>
    [
      agents.length > 0 &&
        `It covers ${agents
          .map((id) => agentName(catalog, id))
          .sort()
          .join(" and ")}.`,
      filtersInWords({ model: filters?.model }, catalog) || "It is of every model.",
    ].flatMap((text) => text || []);
  const own = hasFigures(earlier)
    ? [...cautionsAt(earlier, now), ...coverage(earlier)]
    : [notice("noEarlierFigures", { period: earlier.period }), ...(earlier.cautions ?? [])];
  const said = sentences([...(later.cautions ?? []), ...coverage(later)]);
  return own
    .filter((caution) => !said.includes(worded(caution)))
    .map((caution) => about("Earlier period", caution));
}
