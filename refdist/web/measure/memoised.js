// Many rows ask for the same workload, sample or figure.

/**
 * @template Result
 * @template [Argument=void]
 * @param {(argument: Argument) => Result} workOut
 * @param {(argument: Argument) => unknown} [keyOf] Equal for arguments that give the same result.
 * @returns {(argument: Argument) => Result}
 */
export function memoised(workOut, keyOf = (argument) => argument) {
  const results = new Map();
  return (argument) => {
    const key = keyOf(argument);
    if (!results.has(key)) results.set(key, workOut(argument));
    return results.get(key);
  };
}
