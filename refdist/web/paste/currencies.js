// Money that is not US dollars. Codes that are also words, such as TRY and PHP, are left out.

const CODES =
  "aed|ars|aud|brl|cad|chf|clp|cny|czk|dkk|eur|gbp|hkd|huf|idr|ils|inr|jpy|krw|mxn|myr|nok|nzd|pln|rmb|sek|sgd|thb|twd|uah|vnd|zar";
const NAMES =
  "euros?|yen|yuan|rupees?|francs?|pesos?|sterling|(?:canadian|australian|zealand|kong|singapore|taiwan) (?:dollars?|\\$)";
const SIGNS = "[£¥₠-₿]|(?<![a-z])(?!us\\$|usd\\$|in\\$)[a-z]{1,3}\\$|\\$ ?(?:can?|au|nz|hk)(?![a-z])";
const IN_ANY_CASE = new RegExp(`(?<![a-z])(?:${CODES}|${NAMES})(?![a-z])|${SIGNS}`, "i");
/** In lower case, "ca $0.61" is "about $0.61". */
const COUNTRY_AND_DOLLAR = /\b(?:CAN?|AU|NZ|HK|SG|MX|NT|R) \$/;

/**
 * @param {string} text
 * @returns {string | undefined} The first other currency in it, as it is written.
 */
export const otherCurrencyIn = (text) => (IN_ANY_CASE.exec(text) ?? COUNTRY_AND_DOLLAR.exec(text))?.[0];

/** @param {string} text */
export const saysUsDollars = (text) => /us ?\$|usd/i.test(text);
