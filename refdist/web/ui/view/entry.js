// The box, the field and their buttons. They hold what is typed; a pasted report becomes an input of its own.

/** @import { Unit } from "../../core/types.js" */
/** @import { Input, Inputs } from "../state/inputs.js" */
/** @import { Intake, Read } from "../state/intake.js" */
import { GUEST, ownSlot } from "../state/inputs.js";
import { byId } from "./elements.js";

// A browser freezes laying out megabytes in a text box, so a long paste never enters it.
const MAX_BOX_LENGTH = 300_000;
const MAX_FIELD_LENGTH = 60;
const MAX_BOX_ROWS = 5;

/** @type {Record<Unit, string>} */
const PLACEHOLDERS = {
  share: "25%",
  ratio: "5.3×",
  tokens: "68k",
  count: "60",
  seconds: "25 min",
  usd: "$0.61",
};

/**
 * Whether some text held a report, a log or a link, with nothing missing that a further paste might bring.
 * @param {Input[]} inputs All that the text gave.
 */
function isWholeReport(inputs) {
  if (inputs.some(({ logs, slot }) => logs || slot === GUEST)) return true;
  return inputs.some(({ reading }) => reading?.format !== "typed") && !inputs.some(isUnfinished);
}

/** @param {Input} input */
const isUnfinished = ({ reading }) =>
  Boolean(reading?.problems?.length) && !(reading?.format === "typed" && reading.findings.length);

export class Entry {
  #inputs;
  #take;
  #boxSlot;
  /** @type {string | undefined} What the last edit put in the box, until that is read. */
  #inserted;
  #box = /** @type {HTMLTextAreaElement} */ (byId("refdist-paste"));
  #picker = /** @type {HTMLSelectElement} */ (byId("refdist-metric"));
  /** Folds the entry away. A metric's page has none. */
  #add = document.getElementById("refdist-add");
  #field = /** @type {HTMLInputElement} */ (byId("refdist-value"));

  /**
   * @param {Inputs} inputs
   * @param {(slot: string, read: Read) => void} take
   * @param {string} [metric] The page's.
   */
  constructor(inputs, take, metric = "") {
    this.#inputs = inputs;
    this.#take = take;
    this.#boxSlot = `box:${metric}`;
    this.#box.addEventListener("input", () => this.#readBox());
    this.#box.addEventListener("beforeinput", ({ data }) => {
      this.#inserted = data?.replace(/\r\n?/g, "\n") ?? "";
    });
    this.#field.addEventListener("input", () => this.#readField());
    for (const control of /** @type {HTMLElement[]} */ ([this.#box, this.#field])) {
      control.addEventListener("paste", (event) =>
        this.#divert(event, event.clipboardData?.getData("text/plain")),
      );
      // Dragged text, and a phone keyboard's own clipboard, come without a paste event.
      control.addEventListener("beforeinput", (event) => this.#divert(event, event.data));
    }
    this.#add?.addEventListener("click", () => this.#setOpen(this.#add?.ariaExpanded !== "true"));
    this.#picker.addEventListener("change", () => this.#showField());
    byId("refdist-clear").addEventListener("click", () => this.after(() => inputs.clear()));
    document.getElementById("refdist-type")?.addEventListener("click", (event) => {
      const row = byId("refdist-typing");
      row.hidden = !row.hidden;
      /** @type {Element} */ (event.currentTarget).setAttribute("aria-expanded", String(!row.hidden));
      if (!row.hidden) this.#picker.focus();
    });
    this.#field.placeholder = `such as ${PLACEHOLDERS[this.#chosen.unit]}`;
  }

  /** What was typed before the script ran. */
  readWhatIsThere() {
    if (this.#box.value) this.#readBox();
    if (this.#field.value) this.#readField();
  }

  /** Puts kept figures back where they were typed, unless the reader is already typing there. */
  restore() {
    if (this.#inputs.working) return;
    this.#box.value ||= this.#textAt(this.#boxSlot);
    this.#field.value ||= this.#textAt(this.#chosen.slot);
    if (this.#box.value) this.#setOpen(true);
  }

  /** Makes room for the profile, unless something is typed here. */
  foldAway() {
    if (!this.#box.value && !this.#field.value) this.#setOpen(false);
  }

  /** @param {boolean} isOpen */
  #setOpen(isOpen) {
    this.#add?.setAttribute("aria-expanded", String(isOpen));
  }

  /** @param {() => void} change Changes the inputs. The box and the field then show their new text. */
  after(change) {
    change();
    this.#box.value = this.#textAt(this.#boxSlot);
    this.#showField();
  }

  /**
   * Reads an input again from corrected text.
   * @param {Input} input
   * @param {string} text
   */
  correct({ slot, name }, text) {
    if (slot === this.#boxSlot) this.#box.value = text;
    // The text may also hold reports that have since been removed.
    const formats = this.#inputs.at(slot).map(({ reading }) => reading?.format);
    this.#take(slot, async (intake, signal) =>
      (await intake.text(slot, text, signal))
        .filter(({ reading }) => formats.includes(reading?.format))
        .map((input) => Object.assign(input, { name })),
    );
  }

  draw() {
    const { all, removal, working } = this.#inputs;
    const inBox = this.#inputs.at(this.#boxSlot);
    const hadFocus = byId("compare").contains(document.activeElement);
    const foundNoLogs = all.some(({ logs }) => logs?.foundNothing);
    if (foundNoLogs || (removal && !all.length)) this.#setOpen(true);
    // The room for a result stays after a removal, so that nothing moves while it can be undone.
    if (!working || all.length)
      byId("refdist").toggleAttribute("data-filled", all.length > 0 || Boolean(removal));
    byId("refdist").toggleAttribute("data-no-logs", foundNoLogs);
    if (hadFocus && !byId("compare").checkVisibility()) this.#add?.focus({ preventScroll: true });
    byId("refdist-clear").toggleAttribute("disabled", all.length === 0);
    const isList = inBox.some(({ reading }) => reading?.format === "typed");
    this.#box.rows = isList ? this.#box.value.split("\n", MAX_BOX_ROWS).length : 1;
    const [typed] = this.#inputs.at(this.#chosen.slot);
    this.#field.setAttribute("aria-invalid", String(Boolean(typed?.reading?.problems)));
  }

  get #chosen() {
    const { value, text, dataset } = this.#picker.selectedOptions[0];
    return {
      slot: `field:${value}`,
      metric: dataset.metric ?? "",
      title: text,
      unit: /** @type {Unit} */ (dataset.unit),
      rows: dataset.rows?.split(" ") ?? [],
    };
  }

  /** @param {string} slot */
  #textAt(slot) {
    return this.#inputs.at(slot)[0]?.text ?? "";
  }

  #showField() {
    this.#field.value = this.#textAt(this.#chosen.slot);
    this.#field.placeholder = `such as ${PLACEHOLDERS[this.#chosen.unit]}`;
    this.draw();
  }

  #readBox() {
    this.#setOpen(true);
    this.#take(this.#boxSlot, async (intake, signal) => {
      const text = this.#box.value;
      const pasted = this.#inserted ?? text;
      this.#inserted = undefined;
      // A paste may be the last piece of what the box holds. A keystroke never takes text away.
      const completes = this.#inputs.at(this.#boxSlot).some(isUnfinished);
      const candidates = pasted.length > 1 ? new Set(completes ? [text, pasted] : [pasted]) : [];
      for (const candidate of candidates) {
        const slot = ownSlot();
        const found = await intake.text(slot, candidate, signal);
        const joined = await intake.continued(candidate, found, signal);
        if (joined) for (const { logs } of found) logs?.stop();
        else if (!isWholeReport(found)) continue;
        if (signal.aborted) return joined ?? found;
        await this.#takeOut(candidate, intake, signal);
        this.#inputs.put(joined?.[0].slot ?? slot, joined ?? found);
        return undefined;
      }
      return intake.text(this.#boxSlot, text, signal);
    });
  }

  /**
   * @param {string} report
   * @param {Intake} intake
   * @param {AbortSignal} signal
   */
  async #takeOut(report, intake, signal) {
    const rest = this.#box.value.replace(report, "");
    this.#box.value = rest;
    // The paste may have replaced some typed lines. If not, they keep their place among the inputs.
    if (rest === this.#textAt(this.#boxSlot)) return;
    const typed = await intake.text(this.#boxSlot, rest, signal);
    if (!signal.aborted) this.#inputs.put(this.#boxSlot, typed);
  }

  #readField() {
    this.#setOpen(true);
    const [field, text] = [this.#chosen, this.#field.value];
    this.#take(field.slot, (intake) => intake.field(field, text));
  }

  /**
   * Text that is too long for the control is read by itself, and what was typed there stays.
   * @param {Event} event
   * @param {string | null} [text]
   */
  #divert(event, text) {
    if (!text || !event.cancelable) return;
    const fits =
      event.target === this.#box
        ? text.length <= MAX_BOX_LENGTH
        : text.length <= MAX_FIELD_LENGTH && !/[\n#]/.test(text.trim());
    if (fits) return;
    event.preventDefault();
    this.#setOpen(true);
    const slot = ownSlot();
    this.#take(slot, (intake, signal) => intake.text(slot, text, signal));
  }
}
