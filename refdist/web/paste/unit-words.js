// Units in headings and names. Those that no metric takes are listed too, so that they are refused
// instead of ignored.

const UNIT =
  /^(?:[%$¢€£¥]|pct|percent(?:age)?|fraction|[mµn]s|(?:milli|micro|nano|m)?sec(?:ond)?s?|millis|min(?:ute)?s?|hrs?|hours?|days|weeks|[smhk]|mn|bn|(?:thousand|million|billion)s?|tok(?:ens)?|usd|dollars|cents|eur|euros?|gbp)$/;
const MAGNITUDE = /^(?:k|mn|bn|thousand|million|billion)/;
const STATISTIC = /^(?:median|mean|average|avg)$/;
const RATE = /(?:\bper[ _]|_per_|\/ ?)(hour|day|week|month|mo|year|session|turn|call|request)s?\b/i;
const MAX_LENGTH = 200;

/** @param {string} text */
const wordsOf = (text) =>
  text
    .slice(0, MAX_LENGTH)
    .replace(/(?<=[a-z])(?=[A-Z])/g, " ")
    .toLowerCase()
    .replace(/per cent/g, "percent")
    .replace(/\b([km])(?=tok)/g, "$1 ")
    .replace(/\b(?:usd|dollars)\b/g, "$")
    .replace(/\bpercent(?:age)?\b/g, "%")
    .replace(/\b(?:x ?)?(?:1,?)?000s?\b/g, " thousand ")
    .match(/[\p{L}\d'’]+|[%$¢€£¥]/gu) ?? [];

/**
 * The text as a unit, if it is nothing else: "in minutes", "k tokens".
 * @param {string} text
 */
export function onlyUnit(text) {
  const words = wordsOf(text).filter((word, index) => index > 0 || word !== "in");
  return words.length > 0 && words.every((word) => UNIT.test(word)) ? words.join(" ") : undefined;
}

/**
 * "Session length (min)", "Value in minutes", "value_ms" and "% cached" carry the unit of their values.
 * @param {string} heading
 * @returns {{name: string, unit?: string}}
 */
export function splitUnit(heading) {
  if (heading.length > MAX_LENGTH) return { name: heading };
  const match = /^(.+?) ?(?:[([](?:in )?([^()[\]]{1,20})[)\]]|,? ?([%$]))$/.exec(heading);
  if (match) return { name: match[1], unit: match[2] ?? match[3] };
  if (/^[%$] ?\p{L}/u.test(heading)) return { name: heading.slice(1).trim(), unit: heading[0] };
  const breaks = [...heading.matchAll(/[ _/]+|(?<=[a-z])(?=[A-Z])/g)].slice(-3);
  for (const { index } of breaks) {
    const unit = onlyUnit(heading.slice(index));
    // Without "in", "min" may be the minimum, and one letter may be anything.
    const isSure = /^[ _]?in|^ ?\//i.test(heading.slice(index)) || !/^(?:min|.)$/.test(unit ?? "");
    if (unit && isSure) return { name: heading.slice(0, index), unit };
  }
  return { name: heading };
}

/**
 * What a column's heading says of the values under it: their unit, and perhaps their statistic and rate.
 * @param {string} heading
 */
export function unitInHeading(heading) {
  const words = wordsOf(heading);
  const units = words.filter((word, index) => {
    const [before = "", after = ""] = [words[index - 1], words[index + 1]];
    // "Last 30 days" is a period, and "Team K" a name.
    if (!UNIT.test(word) || /^(?:\d+|per|last|past)$/.test(before)) return false;
    const isBracketed = [`(${word})`, `[${word}]`].some((form) => heading.toLowerCase().includes(form));
    return (
      !/^[a-z]$/.test(word) ||
      isBracketed ||
      /^(?:|in|value|time|duration|tokens)$/.test(before) ||
      UNIT.test(after)
    );
  });
  const ordered = [
    ...units.filter((word) => MAGNITUDE.test(word)),
    ...units.filter((word) => !MAGNITUDE.test(word)),
  ];
  const statistic = words.find((word) => STATISTIC.test(word));
  const unit =
    [...new Set(ordered)].join(" ") || (statistic || !/[)\]]$/.test(heading) ? "" : splitUnit(heading).unit);
  const { per } = splitRate(heading);
  return (
    [unit && splitRate(unit).rest, statistic, per && `per ${per}`].filter(Boolean).join(" ") || undefined
  );
}

/** @param {string} heading Such as "USD per month". */
export function splitRate(heading) {
  return { rest: heading.replace(RATE, "").trim(), per: RATE.exec(heading)?.[1].toLowerCase() };
}
