// The part of the inputs that follows the reader to other pages of the tab: figures, never text.

/** @import { Reading } from "../../core/reading.js" */
/** @typedef {{reading?: Reading, slot: string, unread?: number}} Input */
import { restoredCaution } from "../../core/periods.js";
import { derivedPart, fromProjections, hasFigures, mapCautions, projections } from "../../core/reading.js";
import { store, stored } from "./tab.js";

/**
 * @param {Reading} reading
 * @param {Input} input
 */
function toStored(reading, { slot, unread }) {
  // The rows' labels are text from the input; the buckets and their reason are not.
  const compositions = reading.compositions?.map((composition) => ({ ...composition, rows: [] }));
  // Typed figures go back to their box or field. A report needs no slot.
  const hasPlace = slot === "guest" || ["typed", "fields"].includes(reading.format);
  const { findings, earlier, ...derived } = derivedPart(reading);
  return {
    ...derived,
    ...projections(reading),
    // The released format calls the earlier period's findings `figures`.
    earlier: earlier && { ...earlier, findings: undefined, figures: earlier.findings },
    compositions,
    slot: hasPlace ? slot : undefined,
    unread,
  };
}

/** @param {ReturnType<typeof toStored>} entry */
function fromStored({ figures, byAgent, byRow, earlier, slot, unread, ...rest }) {
  const reading = {
    ...rest,
    findings: fromProjections({ figures, byAgent, byRow }),
    earlier: earlier && { ...earlier, figures: undefined, findings: earlier.figures },
  };
  return { reading, slot: reading.format === "example" ? "guest" : slot, unread, kept: true };
}

/** @param {Reading} reading */
const isSound = ({ findings, cautions = [] }) =>
  findings.every(({ where, figure }) => where && (!figure || Number.isFinite(figure.value))) &&
  cautions.every((text) => typeof text === "string");

/** @param {Reading} reading From storage, which any page of this origin can write to. */
const isWhole = (reading) =>
  typeof reading.label === "string" &&
  hasFigures(reading) &&
  isSound(reading) &&
  (!reading.earlier ||
    (isSound(reading.earlier) &&
      [reading.earlier.period.from, reading.earlier.period.to].every((date) => typeof date === "string")));

/** @returns {ReturnType<typeof fromStored>[]} */
export function load() {
  try {
    /** @type {ReturnType<typeof toStored>[]} */
    const entries = JSON.parse(stored() ?? "[]");
    return entries
      .map(fromStored)
      .filter(({ reading }) => isWhole(reading))
      .map((kept) => ({ ...kept, reading: mapCautions(kept.reading, restoredCaution) }));
  } catch {
    return [];
  }
}

/** @param {Input[]} inputs */
export function save(inputs) {
  const entries = inputs.flatMap((input) =>
    input.reading && hasFigures(input.reading) ? [toStored(input.reading, input)] : [],
  );
  store(entries.length ? JSON.stringify(entries) : undefined);
}
