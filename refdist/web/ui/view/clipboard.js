/**
 * Call it before any `await`: Safari lets only the click itself write, though the text may follow.
 * @param {string | Promise<string>} text
 * @returns {Promise<boolean>} False where the browser refuses, as it does over plain http.
 */
export async function copyText(text) {
  try {
    const content = Promise.resolve(text).then((ready) => new Blob([ready], { type: "text/plain" }));
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": content })]);
    return true;
  } catch {
    return false;
  }
}

/** A button with `data-copy` copies the element before it, or that element's `data-address` in full. */
export function enableCopyButtons() {
  for (const button of document.querySelectorAll("[data-copy]")) {
    const [label, source] = [button.textContent, button.previousElementSibling];
    button.setAttribute("aria-live", "polite");
    button.addEventListener("click", async () => {
      const address = source?.getAttribute("data-address");
      if (address) source?.replaceChildren(new URL(address, location.href).href);
      source?.toggleAttribute("data-shown", true);
      const copied = await copyText(source?.textContent ?? "");
      if (!copied && source) getSelection()?.selectAllChildren(source);
      button.textContent = copied ? "Copied" : "Selected";
      setTimeout(() => button.replaceChildren(label ?? ""), 2000);
    });
  }
}
