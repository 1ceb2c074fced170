// Names and headings repeat on every row of a table, so what is worked out from one is kept.

const MAX_KEPT = 5000;

/**
 * @template T
 * @param {(text: string) => T} compute
 * @returns {(text: string) => T}
 */
export function remembered(compute) {
  const kept = new Map();
  return (text) => {
    if (kept.has(text)) return kept.get(text);
    if (kept.size >= MAX_KEPT) kept.clear();
    const result = compute(text);
    kept.set(text, result);
    return result;
  };
}
