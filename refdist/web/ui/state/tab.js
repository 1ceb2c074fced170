// The one entry in the tab's session storage, as text. storage.js says what it holds.

// refdist/base/privacy.py lists this key.
const KEY = "refdist.figures.v1";

let lastSeen = stored();

export function stored() {
  try {
    return sessionStorage.getItem(KEY);
  } catch {
    return null;
  }
}

/** Whether another page of this tab has changed the entry since this one saw it. */
export const hasChanged = () => stored() !== lastSeen;

/** @param {string} [text] Without one, the entry is removed. */
export function store(text) {
  try {
    sessionStorage.removeItem(KEY);
    if (text) sessionStorage.setItem(KEY, text);
  } catch {
    // Storage is blocked or full: the figures stay on this page only.
  }
  lastSeen = stored();
}
