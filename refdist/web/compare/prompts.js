// What the prompts were made of: the reader's parts beside each publication's, divided its way.
// It follows from pairs alone, so a saved comparison or a link gives the same bars.

/** @import { Reading } from "../core/reading.js" */
/** @import { Catalog, Row } from "../core/types.js" */
/** @import { Mark } from "./marks.js" */
/** @import { Pair } from "./matching.js" */
import { formatValue } from "../core/format.js";
import { scopeKey } from "../core/scope.js";
import { sum } from "../core/statistics.js";
import { cellsOf } from "./cells.js";
import { except, publishedMarks, readersMarks } from "./marks.js";
import { sortedBy, standing } from "./matching.js";
import { estimateInWords, isOutdated, sizeOf } from "./wording.js";

/** @typedef {Pair & {row: Row}} PartPair */
/** @typedef {ReturnType<typeof described>} Division */

/** Rounded shares may add up to a little more than the whole. */
const FULL = 1.02;

/**
 * One division for each publication that has a mapping, and at least `fewest` of the reader's parts.
 * @param {Catalog} catalog
 * @param {Pair[]} pairs
 * @param {Reading[]} readings In order of precedence.
 * @param {Date} now
 */
export function divisionsOf(catalog, pairs, readings, now, fewest = 2) {
  const published = pairs.filter(
    /** @returns {pair is PartPair} */ (pair) => pair.metric.unit === "share" && !!pair.row,
  );
  const ways = catalog.mappings.flatMap(({ citation, buckets, rest }) => {
    const own = published.filter(
      ({ metric: { id }, row }) => row.citation === citation && (Object.hasOwn(buckets, id) || id === rest),
    );
    // Shares of different populations are not parts of one whole.
    return [...Map.groupBy(own, ({ row }) => row.population + scopeKey(row.scope)).values()].flatMap(
      byKindOfInput,
    );
  });
  const drawable = ways.filter(
    (parts) => measuredIn(parts).length >= fewest && sum(parts.map(({ row }) => row.value)) <= FULL,
  );
  const bestFirst = sortedBy(drawable, (parts) => {
    return [
      ...standing(measuredIn(parts)[0], readings, catalog),
      -measuredIn(parts).length,
      -parts.length,
      parts[0].row.rank,
    ];
  });
  const chosen = [...Map.groupBy(bestFirst, ([{ row }]) => row.citation).values()].map(([parts]) => parts);
  return sortedBy(chosen, ([{ row }]) => [row.rank]).map((parts) => described(parts, catalog, now));
}

/** @param {PartPair[]} parts */
const measuredIn = (parts) => parts.filter(({ local }) => local);

/** @param {Mark[][]} byPart */
const onAll = (byPart) => byPart[0].filter((mark) => byPart.every((marks) => !except([mark], marks).length));

/**
 * Logs, a context report and typed figures are of different prompts, so one bar never mixes them.
 * @param {PartPair[]} parts
 * @returns {PartPair[][]}
 */
function byKindOfInput(parts) {
  return [...Map.groupBy(measuredIn(parts), ({ local }) => local?.basis?.of).values()].map((alike) =>
    parts.map((pair) =>
      alike.includes(pair)
        ? pair
        : { metric: pair.metric, row: pair.row, verdict: { word: "unmeasured", extraDigits: 0 } },
    ),
  );
}

/**
 * @param {PartPair[]} pairs
 * @param {Catalog} catalog
 * @param {Date} now
 */
function described(pairs, catalog, now) {
  const measured = measuredIn(pairs);
  const [{ row, local }] = measured;
  const estimate = estimateInWords(...measured.map((pair) => pair.local));
  // The heading already says that all is counted the publication's way.
  const ownMarks = (/** @type {Pair} */ pair) =>
    readersMarks(pair, catalog)
      .filter(({ text }) => text !== "recounted")
      .map((mark) => (mark.term === "estimate" ? { ...mark, text: estimate } : mark));
  const theirMarks = (/** @type {Pair} */ pair) => publishedMarks(pair.row, catalog, now);
  const marks = { own: onAll(measured.map(ownMarks)), theirs: onAll(pairs.map(theirMarks)) };
  const parts = pairs.map((pair) => ({
    ...cellsOf(pair),
    pair,
    label: pair.metric.title.replace(/ share$/, ""),
    marks: except([...ownMarks(pair), ...theirMarks(pair)], [...marks.own, ...marks.theirs]),
  }));
  const [own, theirs] = [pairs.map((pair) => pair.local?.value ?? 0), pairs.map((pair) => pair.row.value)];
  const remainder = (/** @type {number[]} */ shares) =>
    sum(shares) > FULL ? "" : formatValue(Math.max(0, Number((1 - sum(shares)).toFixed(3))), "share");
  const most = (/** @type {(pair: PartPair) => number} */ size) =>
    parts[pairs.indexOf(sortedBy(measured, (pair) => [-size(pair)])[0])];
  const name = catalog.studies.find(({ id }) => id === row.study)?.name ?? row.publication;
  const largestPart = most(({ local }) => local?.value ?? 0);
  const largest = largestPart.label.toLowerCase();
  const furthest = most(({ verdict }) => Math.abs(verdict.gap ?? 0)).label.toLowerCase();
  const isPartial = measured.length < pairs.length;
  const isUnlike = measured.some((pair) => pair.local?.unlike || isOutdated(pair.local));
  const among = isPartial ? " measured" : "";
  let finding = `Largest part${among}: ${largest}.`;
  // Where a report divides a prompt otherwise, that alone may make the largest gap.
  if (!isUnlike)
    finding =
      largest === furthest
        ? `Largest part${among}, and furthest from ${name}: ${largest}.`
        : `${finding} Furthest from ${name}: ${furthest}.`;
  const outside = catalog.mappings.find(
    (each) => each.citation === row.citation && each.tool === "agent-logs",
  )?.outside;
  const whySize = local?.basis?.of === "call" ? ", the size with most calls" : "";
  return {
    name,
    /** How a typed figure was counted is not known. */
    way: local?.basis && !isUnlike ? `as ${name} counts` : `beside ${name}`,
    row,
    parts,
    measured,
    largestPart,
    /** Those that every part bears, on each side. */
    marks,
    /** In the order of the parts. The reader's is absent if it overflows. */
    bars: { own: sum(own) > FULL ? undefined : own, theirs },
    /** The reader's holds the parts that were not measured, so the published one does too. */
    remainder: {
      label: `${isPartial ? "All not measured" : "Remainder"}, by subtraction`,
      local: remainder(own),
      published: remainder(measured.map((pair) => pair.row.value)),
    },
    /** Which prompts, and what of them, are the whole. */
    whole: [
      sizeOf(measured[0]) && `Prompts of ${row.size}${whySize}.`,
      outside?.length &&
        `${name} leaves out ${outside.join(" and ").replace("definitions", "tool definitions")}.`,
      sum(own) > FULL && "The parts add up to more than the whole, so they have no bar.",
    ]
      .filter(Boolean)
      .join(" "),
    finding: measured.length > 1 ? finding : "",
  };
}
