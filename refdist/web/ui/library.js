// Filters the table of all references. The address holds the filter, and the table follows it.

import { byId } from "./view/elements.js";
import { downloadSelection } from "./view/selection.js";

const form = /** @type {HTMLFormElement} */ (byId("refdist-filter"));
const controls = /** @type {(HTMLSelectElement | HTMLInputElement)[]} */ ([...form.elements]);
const table = /** @type {HTMLTableElement} */ (byId("refdist-library"));
const rows = [...table.rows].filter((row) => row.dataset.figure);
const [count, showAll] = [byId("refdist-count"), byId("refdist-show-all")];
const takers = [...document.querySelectorAll("[data-take]")];

const selected = () => rows.filter((row) => !row.hidden);

/** @returns {string[]} What the address asks for and this build does not have. */
function setControls() {
  const query = new URLSearchParams(location.search);
  return controls.flatMap((control) => {
    const wanted = query.get(control.name) ?? "";
    const offered = control instanceof HTMLSelectElement ? [...control.options] : [control];
    const isKnown = offered.some(({ value }) => value === wanted);
    if (control instanceof HTMLSelectElement) control.value = isKnown ? wanted : "";
    else control.checked = isKnown;
    return wanted && !isKnown ? [`${control.name} “${wanted.slice(0, 80)}”`] : [];
  });
}

function followAddress() {
  const unknown = setControls();
  const filter = [...new FormData(form)].filter(([, value]) => value);
  for (const row of rows) {
    const facts = { ...row.parentElement?.dataset, ...row.dataset };
    row.hidden = filter.some(([name, value]) => !facts[name]?.split(" ").includes(String(value)));
  }
  for (const body of table.tBodies) body.hidden = !body.querySelector("[data-figure]:not([hidden])");

  const shown = selected().length;
  const setAside = unknown.length ? ` Not known here, so set aside: ${unknown.join(", ")}.` : "";
  count.textContent = `${shown ? `Figures: ${shown} of ${rows.length}.` : "No figure fits this filter."}${setAside}`;
  table.hidden = !shown;
  showAll.hidden = !filter.length && !unknown.length;
  for (const button of takers) button.toggleAttribute("disabled", !shown);
}

/** @param {FormData} choices */
function goTo(choices) {
  const address = new URL(location.pathname, location.href);
  for (const [name, value] of choices) if (value) address.searchParams.set(name, String(value));
  history.pushState(null, "", address);
  followAddress();
}

form.addEventListener("change", () => goTo(new FormData(form)));
form.addEventListener("submit", (event) => event.preventDefault());
showAll.addEventListener("click", () => {
  goTo(new FormData());
  controls[0]?.focus();
});
for (const button of takers) {
  button.addEventListener("click", () =>
    downloadSelection(button.getAttribute("data-take") ?? "", selected()).catch(() => {
      count.textContent = "The download did not load. Reload the page, and try again.";
    }),
  );
}
addEventListener("popstate", followAddress);
followAddress();
