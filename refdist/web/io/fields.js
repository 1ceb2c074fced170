// Each of these reads one field of a log, which may be missing or of an unexpected type.

import { isObject } from "./json.js";

/** @param {unknown} value */
export const textOf = (value) => (typeof value === "string" ? value : "");

/** @param {unknown} value */
export const timeOf = (value) => (typeof value === "string" ? Date.parse(value) : Number.NaN);

/** @param {unknown} value */
export const amountOf = (value) => (typeof value === "number" && value >= 0 ? value : Number.NaN);

/**
 * Zero when absent, as agents leave out counts of zero. NaN when it cannot be a count.
 * @param {unknown} value
 */
export const tokensOf = (value) => (Number.isSafeInteger(value ?? 0) ? amountOf(value ?? 0) : Number.NaN);

/**
 * @param {unknown} value
 * @returns {Record<string, any>[]}
 */
export const objectsOf = (value) => (Array.isArray(value) ? value.filter(isObject) : []);

/**
 * The later of two times, either of which may be missing.
 * @param {number} first
 * @param {number} second
 */
export const later = (first, second) => (second > first || Number.isNaN(first) ? second : first);

const BEFORE_ANY_AGENT = Date.UTC(2023, 0);
/** A year ahead, as the reader's own clock may be wrong. */
const FAR_FUTURE = Date.now() + 365 * 86_400_000;

/** @param {number} time NaN, for a time that was not logged, gives false. */
export const isImpossibleTime = (time) => time < BEFORE_ANY_AGENT || time > FAR_FUTURE;
