import { applicabilityNote, monthsSince, spellAge } from "../../core/age.js";

const page = document.querySelector("[data-applicability-months]");
const threshold = Number(page?.getAttribute("data-applicability-months"));

/** @param {string} month */
function ageToday(month) {
  const months = monthsSince(month, new Date());
  return { age: spellAge(months), note: applicabilityNote(months, threshold), isOld: months >= threshold };
}

export function refreshAges() {
  for (const node of document.querySelectorAll("[data-age-of]")) {
    node.textContent = ageToday(node.getAttribute("data-age-of") ?? "").age;
  }
  for (const node of document.querySelectorAll("[data-applicability-of]")) {
    node.textContent = ageToday(node.getAttribute("data-applicability-of") ?? "").note;
  }
  for (const node of document.querySelectorAll("[data-old-of]")) {
    node.toggleAttribute("hidden", !ageToday(node.getAttribute("data-old-of") ?? "").isOld);
  }
}
