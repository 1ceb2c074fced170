// Downloads the chosen rows of the table of all references, by picking their lines from files that the build wrote.

import { html } from "./elements.js";

const RECORD = /(?:"[^"]*"|[^"\r\n])+/g;
const CELL = /((?:"[^"]*"|[^",])*),/g;

/** @param {string} address */
async function load(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address}: ${response.status}`);
  return response;
}

/**
 * A page left open through a release may list what the site no longer has.
 * @param {Record<string, string>} texts
 * @param {HTMLElement[]} rows
 * @param {"figure" | "publication"} key
 */
function pick(texts, rows, key) {
  return [...new Set(rows.map((row) => row.dataset[key] ?? ""))].map((id) => {
    if (!Object.hasOwn(texts, id)) throw new Error(`${id} is gone`);
    return texts[id];
  });
}

/** @param {string} record */
const cellsOf = (record) => [...`${record},`.matchAll(CELL)].map(([, cell = ""]) => cell.replaceAll('"', ""));
const written = async () => (await load("selection.json")).json();

/** @type {Record<string, (rows: HTMLElement[]) => Promise<string>>} */
const FORMATS = {
  async csv(rows) {
    const [header = "", ...records] =
      (await (await load("../data/references.csv")).text()).match(RECORD) ?? [];
    const column = cellsOf(header).indexOf("id");
    const byFigure = Object.fromEntries(records.map((record) => [cellsOf(record)[column], record]));
    // Decoding dropped the byte order mark.
    return `\ufeff${[header, ...pick(byFigure, rows, "figure")].join("\r\n")}\r\n`;
  },
  md: async (rows) => `${pick((await written()).markdown, rows, "figure").join("\n")}\n`,
  bib: async (rows) => `${pick((await written()).bibtex, rows, "publication").join("\n\n")}\n`,
};

/**
 * @param {string} extension
 * @param {HTMLElement[]} rows
 */
export async function downloadSelection(extension, rows) {
  const href = URL.createObjectURL(new Blob([(await FORMATS[extension]?.(rows)) ?? ""]));
  html("a", { href, download: `references.${extension}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
