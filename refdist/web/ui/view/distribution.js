// The reader's percentiles drawn over the published ones: values across, ranks upwards.

/** @import { Pair } from "../../compare/matching.js" */
/** @import { Percentile } from "../../core/types.js" */
import { axisAround } from "../../compare/strip.js";
import { position } from "../../core/axis.js";
import { formatValue } from "../../core/format.js";
import { html, svg } from "./elements.js";

const RANKS_RULED = [0, 50, 100];
/** Fewer points than this show no shape, and the strip has them already. */
const FEWEST_RANKS = 3;

/**
 * @param {Pair} pair
 * @param {string} whose
 */
export function distribution({ metric, row, local }, whose) {
  const [published, own] = [row?.quantiles ?? row?.percentiles ?? [], local?.percentiles ?? []];
  if (!row || published.length < FEWEST_RANKS || !local) return "";
  // A row over developers ranks figures like the reader's, not the calls or sessions behind them.
  const mine = row.over ? [] : own;
  const values = [local.value, ...[...published, ...mine].map(([, value]) => value)];
  const axis = axisAround(values, metric.unit);
  const across = (/** @type {number} */ value) => `${Math.min(100, Math.max(0, position(axis, value)))}%`;
  const up = (/** @type {number} */ rank) => `${100 - rank}%`;

  const curve = (/** @type {Percentile[]} */ points, /** @type {string} */ kind) =>
    svg(
      "g",
      { class: kind },
      ...points.flatMap(([rank, value], at) => {
        const [fromRank, fromValue] = points[at - 1] ?? [rank, value];
        const title = svg("title", {}, `P${rank}: ${formatValue(value, metric.unit)}`);
        return [
          svg("line", { x1: across(fromValue), y1: up(fromRank), x2: across(value), y2: up(rank) }),
          svg("circle", { cx: across(value), cy: up(rank), r: 3 }, title),
        ];
      }),
    );
  const upright = (/** @type {number} */ value) =>
    svg("line", { x1: across(value), x2: across(value), y1: 0, y2: "100%" });
  const members = `${row.over ?? metric.over ?? "observation"}s`;
  const plot = svg(
    "svg",
    { "aria-hidden": "true" },
    ...RANKS_RULED.flatMap((rank) => [
      svg("line", { x1: 0, x2: "100%", y1: up(rank), y2: up(rank) }),
      svg("text", { class: "rd-rank", x: -8, y: up(rank) }, `${rank}%`),
    ]),
    ...axis.ticks.flatMap(([value, label]) => [
      upright(value),
      svg("text", { x: across(value), y: "100%", dy: 16 }, label),
    ]),
    mine.length ? curve(mine, "rd-curve-own") : svg("g", { class: "rd-curve-own" }, upright(local.value)),
    curve(published, "rd-curve-published"),
  );
  return html(
    "figure",
    { class: "rd-distribution" },
    plot,
    html(
      "figcaption",
      {},
      html("b", { class: "rd-mine" }, whose),
      " over ",
      html("b", {}, row.publication),
      `: the share of ${members} at or below each value. Only the dots are known.`,
    ),
  );
}
