/**
 * A number that tells texts apart, such as people's names, without keeping them.
 * @param {string} text
 */
export function digestOf(text) {
  let [low, high] = [0x811c9dc5, 0x1505];
  for (let at = 0; at < text.length; at += 1) {
    low = Math.imul(low ^ text.charCodeAt(at), 0x01000193);
    high = Math.imul(high ^ (low >>> 15), 0x5bd1e995);
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}
