// Files from the two pickers, and files or folders dropped anywhere on the page.

/** @import { PickedFile } from "../../core/records.js" */
import { byId } from "./elements.js";

/**
 * @param {HTMLElement} zone It is outlined during a drag.
 * @param {() => void} onOpen
 * @param {(picked: Promise<PickedFile[]>, folder: boolean) => void} onPick
 */
export function watchPickers(zone, onOpen, onPick) {
  for (const id of ["refdist-files", "refdist-folder"]) {
    const picker = /** @type {HTMLInputElement} */ (byId(id));
    const take = () => {
      const picked = Array.from(picker.files ?? [], (file) => ({
        file,
        path: file.webkitRelativePath || file.name,
      }));
      // Otherwise the same choice again would fire no event.
      picker.value = "";
      onPick(Promise.resolve(picked), picker.webkitdirectory);
    };
    picker.addEventListener("click", onOpen);
    picker.addEventListener("change", take);
    if (picker.files?.length) take();
  }

  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    zone.classList.add("rd-dragging");
  });
  addEventListener("dragleave", () => zone.classList.remove("rd-dragging"));
  addEventListener("drop", (event) => {
    zone.classList.remove("rd-dragging");
    const items = [...(event.dataTransfer?.items ?? [])].filter(({ kind }) => kind === "file");
    if (!items.length) return;
    event.preventDefault();
    onPick(
      Promise.all(items.map(dropped)).then((lists) => lists.flat()),
      false,
    );
  });
}

/**
 * @param {DataTransferItem} item
 * @returns {Promise<PickedFile[]>}
 */
async function dropped(item) {
  const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
  if (entry?.isDirectory) return walk(entry);
  return file ? [{ file, path: file.name }] : [];
}

/**
 * @param {FileSystemEntry} entry
 * @returns {Promise<PickedFile[]>}
 */
async function walk(entry) {
  if (entry.isFile) {
    // A file that has gone since the drop stands in as an empty one, so that it is still reported.
    const gone = new File([], entry.name);
    /** @type {File} */
    const file = await new Promise((resolve) =>
      /** @type {FileSystemFileEntry} */ (entry).file(resolve, () => resolve(gone)),
    );
    return [{ file, path: entry.fullPath.slice(1) }];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const found = [];
  // A folder's entries come in batches, until an empty one.
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (!batch.length) return found.flat();
    found.push(...(await Promise.all(batch.map(walk))));
  }
}
