/**
 * A file's text. Unlike `file.text()`, this follows a byte order mark, so it reads PowerShell's UTF-16.
 * @param {Pick<Blob, "arrayBuffer">} file
 * @returns {Promise<string>} Without the mark.
 */
export async function decodeText(file) {
  const reader = new FileReader();
  // FileReader takes only a real Blob, which the terminal's files are not.
  reader.readAsText(new Blob([await file.arrayBuffer()]));
  return new Promise((resolve, reject) => {
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
  });
}
