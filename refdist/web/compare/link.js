// A comparison in a link's fragment, which browsers do not send to the server.
// The zlib checksum is what turns a mistyped link into a message rather than a wrong figure.

const MAX_BYTES = 8_000_000;
const PREFIX = "#figures=1.";

/** @param {object} document */
export async function toFragment(document) {
  const packed = new Blob([JSON.stringify(document)]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return PREFIX + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/**
 * @param {string} fragment
 * @returns {Promise<unknown>} Undefined if the link is damaged.
 */
export async function fromFragment(fragment) {
  if (!fragment.startsWith(PREFIX)) return undefined;
  try {
    const base64 = fragment.slice(PREFIX.length).replaceAll("-", "+").replaceAll("_", "/");
    const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
    let size = 0;
    const limit = new TransformStream({
      transform(chunk, controller) {
        size += chunk.length;
        if (size > MAX_BYTES) throw new RangeError("The link unpacks to more than any comparison needs.");
        controller.enqueue(chunk);
      },
    });
    const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
    return await new Response(unpacked.pipeThrough(limit)).json();
  } catch {
    return undefined;
  }
}
