// The controls that narrow measured logs to one agent or a range of dates.

import { agentName } from "../../core/catalog.js";
import { button, html } from "./elements.js";

/** @import { Extent } from "../../measure/analyser.js" */
/** @import { Filter } from "../../core/records.js" */

/**
 * @param {Extent} extent
 * @param {import("../../core/types.js").Catalog} catalog
 * @param {(filter: Filter) => void} onFilter
 */
export function logFilters(extent, catalog, onFilter) {
  if (extent.agents.length === 0) return "";
  const agent = html(
    "select",
    { class: "rd-field" },
    extent.agents.length > 1 && html("option", { value: "" }, "All agents"),
    ...extent.agents.map((id) =>
      html("option", { value: extent.agents.length > 1 ? id : "" }, agentName(catalog, id)),
    ),
  );
  /** @param {string | undefined} value */
  const dateField = (value) =>
    html("input", {
      type: "date",
      class: "rd-field",
      value,
      min: extent.from,
      max: extent.to,
      disabled: !value,
    });
  const from = dateField(extent.from);
  const to = dateField(extent.to);
  const reversed = html("p", { class: "rd-muted", role: "status" });

  /** @param {HTMLInputElement} field A date left as it was is no filter: calls without one stay in. */
  const chosenDate = (field) => (field.value !== field.defaultValue && field.value) || undefined;

  function apply() {
    reversed.textContent = to.value && from.value > to.value ? "The first date is after the last." : "";
    onFilter({ agent: agent.value || undefined, from: chosenDate(from), to: chosenDate(to) });
  }

  function reset() {
    agent.value = "";
    from.value = from.defaultValue;
    to.value = to.defaultValue;
    apply();
  }

  const group = html(
    "div",
    { class: "rd-logs-filters", role: "group", "aria-label": "Filter your logs" },
    html("label", {}, html("span", {}, "Agent"), agent),
    html("label", {}, html("span", {}, "From"), from),
    html("label", {}, html("span", {}, "To"), to),
    button("Reset filters", reset),
    reversed,
  );
  group.addEventListener("change", apply);
  return group;
}
