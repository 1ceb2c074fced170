// Runs on every page.

import { refreshAges } from "./view/ages.js";
import { enableCopyButtons } from "./view/clipboard.js";

refreshAges();
enableCopyButtons();

// A link to a published figure opens its row.
const openTarget = () =>
  document.getElementById(location.hash.slice(1))?.closest("details")?.toggleAttribute("open", true);
openTarget();
addEventListener("hashchange", openTarget);

// The theme leaves its search dialog unnamed, and its scrolling tables out of the keyboard's reach.
document.querySelector(".md-search")?.setAttribute("aria-label", "Search");
addEventListener("load", () => {
  for (const wrapper of document.querySelectorAll(".md-typeset__scrollwrap")) {
    if (wrapper.scrollWidth > wrapper.clientWidth) wrapper.setAttribute("tabindex", "0");
  }
});
