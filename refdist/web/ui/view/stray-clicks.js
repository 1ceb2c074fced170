const CONTROL = "button, a, summary, label";

/**
 * The first click of a double click may put another control under the pointer. The second must not press it.
 * @param {HTMLElement} zone
 */
export function ignoreStrayClicks(zone) {
  /** @type {Element | null} */
  let pressed = null;
  zone.addEventListener(
    "click",
    (event) => {
      const control = /** @type {Element} */ (event.target).closest(CONTROL);
      if (event.detail === 1) pressed = control;
      if (event.detail < 2 || control === pressed) return;
      event.preventDefault();
      event.stopPropagation();
    },
    { capture: true },
  );
}
