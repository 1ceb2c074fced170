// Fixes to the theme, for keyboards and phones.

import { html } from "./elements.js";

export function mendTheme() {
  document.querySelector(".md-search")?.setAttribute("aria-label", "Search");
  openDrawerByKeyboard();
  keepWordsOfCodeWhole();
  addEventListener("load", () => {
    for (const wrapper of document.querySelectorAll(".md-typeset__scrollwrap")) {
      if (wrapper.scrollWidth > wrapper.clientWidth) wrapper.setAttribute("tabindex", "0");
    }
  });
}

/** Makes the drawer usable by keyboard: the theme opens it with a label, which cannot take focus. */
function openDrawerByKeyboard() {
  const toggle = document.getElementById("__drawer");
  const label = document.querySelector(".md-header__button[for=__drawer]");
  if (!(toggle instanceof HTMLInputElement) || !label) return;
  const button = html("button", { class: `${label.className} rd-menu`, "aria-label": "Menu" });
  button.ariaExpanded = "false";
  button.append(...label.childNodes);
  label.replaceWith(button);
  button.addEventListener("click", () => toggle.click());
  toggle.addEventListener("change", () => {
    button.ariaExpanded = String(toggle.checked);
    const start = toggle.checked ? document.querySelector(".md-nav--primary .md-logo") : button;
    if (start instanceof HTMLElement) start.focus({ preventScroll: true });
  });
  addEventListener("keydown", ({ key }) => key === "Escape" && toggle.checked && toggle.click());
}

/** No style stops a line from breaking after the hyphens of `--json`, yet lets it break at spaces. */
function keepWordsOfCodeWhole() {
  for (const code of document.querySelectorAll(".md-typeset :not(pre, a) > code")) {
    const words = (code.textContent ?? "").split(/(\s+)/);
    code.replaceChildren(
      ...words.map((word) => (word.trim() ? html("span", { class: "rd-word" }, word) : word)),
    );
  }
}
