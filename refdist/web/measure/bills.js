// Adds up dollars: at list prices, and else as the agent reported them. A reported sum is never divided.

/** @import { Bill, Call, Timeline } from "../core/records.js" */

/**
 * Gives each sum that a session reports to the calls behind it, if none has a cost yet.
 * @param {Timeline[]} timelines
 */
export function billSessions(timelines) {
  const billed = timelines.filter((each) => (each.session ?? each).reported);
  for (const [{ reported = [] }, family] of Map.groupBy(billed, (each) => each.session ?? each)) {
    const spent = family
      .flatMap(({ calls, asides, sums }) => calls.concat(asides, sums))
      .filter(({ prompt }) => prompt >= 0);
    const sumOf = (/** @type {Call} */ { loggedModel, time }) =>
      reported.find(({ model, until }) => model === loggedModel && !(time >= until));
    for (const [sum, calls] of Map.groupBy(spent, sumOf)) {
      const bill = sum && { usd: sum.usd, size: calls.length, ofSession: true };
      if (calls.every((call) => !call.cost && !call.bill)) for (const call of calls) call.bill = bill;
    }
  }
}

/**
 * A bill counts only where all of its calls are among these.
 * @param {Call[]} calls
 * @param {{short?: boolean, perCall?: boolean}} [options] `short` takes every cache write at the 5-minute rate,
 *   and `perCall` uses no session's sum.
 * @returns `cost` includes `reported`, and covers the `priced` calls.
 */
export function dollarsOf(calls, { short, perCall } = {}) {
  const sum = { cost: 0, reported: 0, priced: 0, unpricedPrompt: 0 };
  /** @type {Map<Bill, {calls: number, prompt: number}> | undefined} */
  let met;
  for (const { cost, bill, prompt } of calls) {
    if (cost || (bill && !bill.ofSession)) {
      if (cost) sum.cost += short ? cost.short : cost.total;
      sum.reported += bill?.usd ?? 0;
      sum.priced += 1;
    } else if (bill && !perCall) {
      met ??= new Map();
      const before = met.get(bill) ?? { calls: 0, prompt: 0 };
      met.set(bill, { calls: before.calls + 1, prompt: before.prompt + prompt });
    } else sum.unpricedPrompt += prompt;
  }
  for (const [{ usd, size }, part] of met ?? []) {
    if (part.calls < size) sum.unpricedPrompt += part.prompt;
    else {
      sum.reported += usd;
      sum.priced += size;
    }
  }
  sum.cost += sum.reported;
  return sum;
}
