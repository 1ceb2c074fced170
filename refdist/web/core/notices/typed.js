// Why a typed figure was not read.

import { formatNumber } from "../format.js";

const WANTED = {
  share: "a share, such as 0.95 or 95%",
  ratio: "a ratio, such as 5.3x",
  tokens: "a number of tokens, such as 68k",
  count: "a count, such as 60",
  seconds: "a length of time, such as 90 s or 1h 30m",
  usd: "an amount in US dollars, such as $0.61",
};

/** @satisfies {import("../types.js").Wordings} */
export const TYPED = {
  valueTooLong: ({ written }) => `“${written.slice(0, 20)}…” is too long for a value.`,
  valueTooLarge: ({ written }) => `“${written}” is too large.`,
  valueOverAll: ({ written }) => `“${written}” is more than 100%.`,
  valueNegative: ({ written }) => `“${written}” is negative.`,
  valueIsBound: ({ written }) => `“${written}” is a bound, not a value.`,
  valueIsRange: ({ written }) => `“${written}” is a range or a date, not one value.`,
  valueCutOff: ({ written }) => `“${written}” has digits cut off.`,
  valueIsErrorCell: ({ written }) => `“${written}” is a spreadsheet's error. Mend the cell, or write n/a.`,
  valueInOtherCurrency: ({ written }) => `“${written}” is in another currency than US dollars.`,
  valueInOtherUnit: ({ written, unit }) =>
    `“${written}” is not ${WANTED[/** @type {keyof typeof WANTED} */ (unit)]}.`,
  valueIsOtherRate: ({ written, title }) => `“${written}” is another rate than “${title}” measures.`,
  valueHasRemark: ({ written }) => `“${written}” has a remark in brackets that may change its meaning.`,
  valueHasTwoStatistics: ({ written }) =>
    `“${written}” cannot be both a mean and a median or a pooled figure.`,
  valueHasOddSeparators: ({ written }) =>
    `“${written}” has separators that fit neither thousands nor a decimal.`,
  ambiguousSeparator: ({ written, whole, part }) =>
    `“${written}” is ambiguous: write ${whole}${part} for thousands, or ${whole}.${part}0 for a decimal.`,
  ambiguousClock: ({ written }) =>
    `“${written}” could be hours and minutes, or minutes and seconds; write it like 1h 30m or 1m 30s.`,
  currencyElsewhere: ({ written, currency }) =>
    `the text names another currency, “${currency}”. If “${written}” is US dollars, write it like US$0.61.`,

  nameMissing: ({ written }) => `“${written}” needs a name and a value, as in \`cachedShare 95%\`.`,
  nameUnknown: ({ name }) => `no metric is called “${name}”.`,
  nameShared: ({ name, ids }) => `several metrics are called “${name}”. Write \`${ids.join("` or `")}\`.`,
  nameHasCurrency: ({ currency }) => `“${currency}” is another currency than US dollars.`,
  nameHasRemark: ({ remark }) =>
    `“${remark}” beside the name may change its meaning. Leave it out, or give a unit.`,
  nameAboveOrBelow: "this number could belong to the name above or below it. Put both on one line.",
  numberAfterErrorCell: "an error or n/a stands before this number. Keep only the name and the value.",
  otherStatistic: ({ statistic }) =>
    `“${statistic}” is not a statistic that can be compared. Give a median, a mean or a pooled figure.`,
  publishedFigure: "this is a published figure, not one of your own.",
  takenForComment: "this is taken for a comment. If it is a figure, remove the sign at its start.",
  givenTwoValues: ({ title, values }) =>
    `${title} is given two values, ${values.join(" and ")}. Neither counts; keep one.`,

  commaSplitsCell: "a comma may split this value in two. Put the value in quotes, or leave the comma out.",
  commaSplitsJson: "a comma splits this value in two. Put it in quotes, or use a decimal point.",
  severalColumns: "several numbers or columns here could be yours. Keep one, or head its column “yours”.",
  severalCells:
    "several numbers or cells here could be the value. Keep only the name and the value, or add a header row with “yours” over your column.",
  emptyCell: "a cell of this row is empty, and spaces do not show which. Write n/a in it.",
  extraCells: "this row has more cells than its header.",
  typedJsonUnclosed: "the JSON ends before its closing bracket.",
  typedLineTooLong: "this line is too long to be a figure.",

  typedTextTooLong: ({ limit, hasReport }) =>
    `Typed figures are read only in up to ${formatNumber(limit)} characters${
      hasReport
        ? ", a tool's output included. Add them apart from this report."
        : ". This has more, and is no output that refdist knows. Keep only the lines with your figures."
    }`,
  neitherTypedNorOutput:
    "This is neither a list of figures nor output that refdist knows. Write one figure a line, such as `cachedShare 95%`, or paste the whole output of `npx ccusage@latest monthly --by-agent --json`.",
  moreTypedProblems: ({ count }) => `And ${count} more.`,
};
