// Runs on every page.

import { refreshAges } from "./view/ages.js";
import { enableCopyButtons } from "./view/clipboard.js";
import { mendTheme } from "./view/theme.js";

mendTheme();
refreshAges();
enableCopyButtons();

// A link to a published figure opens its row, and the fold that a superseded one is in.
function openTarget() {
  const row = document.getElementById(location.hash.slice(1))?.closest("details");
  row?.toggleAttribute("open", true);
  row?.parentElement?.closest("details")?.toggleAttribute("open", true);
}
openTarget();
addEventListener("hashchange", openTarget);
