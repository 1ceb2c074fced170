// What must be said of a period, and of a saved comparison.

import { spellPeriod } from "../age.js";
import { counted } from "../format.js";

/** @param {string} date */
const spellDay = (date) => spellPeriod({ from: date, to: date });

/** @satisfies {import("../types.js").Wordings} */
export const COMPARISONS = {
  partialPeriod: ({ saved, period, starts, ends, notOverOn }) => {
    const edges = [starts && `starts on ${spellDay(starts)}`, ends && `ends on ${spellDay(ends)}`].filter(
      Boolean,
    );
    return [
      saved ?? `${spellPeriod(period)} is a partial period.`,
      ...(edges.length ? [`The input ${edges.join(" and ")}.`] : []),
      ...(notOverOn ? [`It was not over on ${spellDay(notOverOn)}.`] : []),
    ].join(" ");
  },
  noEarlierFigures: ({ period }) =>
    `There are no figures for ${spellPeriod(period)}, so nothing is set alongside.`,

  cautionNotSaved: "The original input came with a caution or a filter, which was not saved with it.",
  moreCautions: ({ count }) => `The saved comparison has ${counted(count, "more caution")}.`,
  notInLink: "A link carries only the row that leads each line. The saved JSON has the others.",
  earlierNotInLink: "The earlier period did not fit in the link. The saved JSON has it.",
  cautionsNotInLink: ({ count }) =>
    `${counted(count, "caution")} on these figures did not fit in the link. The saved JSON has all.`,
  otherSchema: ({ schema }) => `This site reads comparisons whose schema is ${schema}.`,
  earlierNotBefore: "The saved earlier period does not lie before the later one, so it was left out.",
  badSavedPeriod: "The saved period is not two dates in order, so it was left out.",
  unknownSavedFilter: "The figures were filtered in a way that this site cannot name.",
  rowsNotCarried: ({ count }) =>
    `This site does not carry ${counted(count, "published figure")} of the saved comparison.`,
  badSavedValue: ({ title, unit }) =>
    `${title}: the saved value is not ${unit === "share" ? "a number from 0 to 1" : "a number, 0 or more"}, so it was left out.`,
};
