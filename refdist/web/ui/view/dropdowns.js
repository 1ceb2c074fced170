// A dropdown is a `details` element. It also closes as a menu does: on Escape, on a command, and on leaving it.

import { byId } from "./elements.js";

export function enableDropdowns() {
  for (const dropdown of document.querySelectorAll(".rd-dropdown")) {
    const close = () => dropdown.removeAttribute("open");
    const closeAndReturn = () => {
      close();
      dropdown.querySelector("summary")?.focus();
    };
    for (const type of ["pointerdown", "focusin"])
      addEventListener(type, (event) => event.composedPath().includes(dropdown) || close());
    addEventListener("keydown", ({ key }) => {
      if (key === "Escape" && dropdown.hasAttribute("open")) closeAndReturn();
    });
    for (const command of dropdown.querySelectorAll("button"))
      command.addEventListener("click", closeAndReturn);
  }
}

/**
 * A dropdown's button says what is chosen in it. With nothing to choose, it is hidden.
 * @param {string} id
 * @param {string} label
 */
export function labelDropdown(id, label) {
  const dropdown = byId(id);
  dropdown.querySelector("summary > span")?.replaceChildren(label);
  dropdown.hidden = !dropdown.querySelector(":scope > div > :not([hidden])");
}
