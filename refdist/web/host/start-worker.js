// A worker started from an address obeys only that response's headers, which a static host does not
// let us set. One started from a blob inherits the security policy of whatever started it.

/** @type {Map<string, string>} Kept, since a worker gives no sign of when it has read its blob. */
const blobUrls = new Map();

/**
 * The import is static, so messages wait for the module, and a failure to load it is an `error` event.
 * @param {string} name Of a module in this folder.
 */
export function startWorker(name) {
  const source = `import ${JSON.stringify(new URL(name, import.meta.url))};`;
  const url = blobUrls.get(name) ?? URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  blobUrls.set(name, url);
  return new Worker(url, { type: "module", name });
}
