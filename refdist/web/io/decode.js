// Bytes to text, for files as editors, spreadsheets and PowerShell save them.

const SNIFFED_BYTES = 4096;

/**
 * Without a byte-order mark, UTF-16 shows in its zero bytes: every ASCII character has one.
 * @param {Uint8Array} bytes
 */
function utf16Encoding(bytes) {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "utf-16le";
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return "utf-16be";
  const head = bytes.subarray(0, SNIFFED_BYTES);
  if (head.filter((byte) => byte === 0).length <= head.length / 16) return undefined;
  // The line "─" has its zero on the other side, but shares its high byte with all box characters.
  const lean = head.reduce(
    (sum, byte, index) => sum + (byte === 0 || byte === 0x25 ? (index % 2) - 0.5 : 0),
    0,
  );
  return lean >= 0 ? "utf-16le" : "utf-16be";
}

/**
 * @param {Uint8Array} bytes
 * @returns {string} Without a byte-order mark.
 */
export function decodeText(bytes) {
  const utf16 = utf16Encoding(bytes);
  if (utf16) return new TextDecoder(utf16).decode(bytes);
  const text = new TextDecoder().decode(bytes);
  // UTF-8 with a damaged character still has sound ones; Windows-1252 has none beyond ASCII.
  const isWindows = text.includes("\ufffd") && !/[\u0080-\ufffc]/.test(text) && bytes[0] !== 0xef;
  return isWindows ? new TextDecoder("windows-1252").decode(bytes) : text;
}
