import { find } from "../../dom.js";
import { fill } from "../../text.js";
import { Entry, givenLines } from "../entry.js";
import { KINDS } from "../registry.js";

/** @import { Question } from "../../frames.js" */
/** @import { Hooks } from "../registry.js" */

const PLAIN = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;
const GROUPED_BY_COMMAS = /^[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/;
const GROUPED_BY_POINTS = /^[-+]?[1-9]\d{0,2}(\.\d{3})+(,\d*)?$/;

class NumberPad extends Entry {
  field = "number";

  /**
   * @param {Question} question
   * @param {Hooks} hooks
   */
  constructor(question, hooks) {
    super(question, hooks);
    this.input.inputMode = "decimal";
    find("#sign").hidden = false;
    // A phone's number pad may have no minus.
    find("#sign").onclick = () => {
      const { value } = this.input;
      this.input.value = value.startsWith("-") ? value.slice(1) : `-${value}`;
      this.input.focus();
      hooks.redraw();
    };
  }

  draft() {
    return readNumber(this.input.value, navigator.language);
  }

  /** Says how the number will be taken, wherever that is not just as it was typed. */
  reading() {
    const [typed, value] = [this.input.value.trim(), this.draft()];
    if (/^[-−]?[.,]?$/.test(typed) || typed === String(value)) return "";
    if (value === null) return gettext("Type a number, such as 1822 or 3.14.");
    return fill(gettext("Reads as %(value)s"), { value });
  }
}

/**
 * A comma is decimal unless it groups thousands. Only "1,500" could be either, so there the
 * device's language decides.
 * @param {string} typed
 * @param {string} language
 * @returns {number | null}
 */
export function readNumber(typed, language) {
  const text = typed
    .normalize("NFKC")
    .replace(/[\s'’]/g, "")
    .replace("−", "-");
  const decimalComma = text.replace(",", ".");
  const readings = [
    text,
    (0.5).toLocaleString(language).includes(",") && decimalComma,
    GROUPED_BY_COMMAS.test(text) && text.replaceAll(",", ""),
    GROUPED_BY_POINTS.test(text) && text.replaceAll(".", "").replace(",", "."),
    decimalComma,
  ];
  const plain = readings.find((reading) => reading && PLAIN.test(reading));
  return plain && Number.isFinite(Number(plain)) ? Number(plain) : null;
}

KINDS.number = {
  Pad: NumberPad,
  lines: givenLines,
  instruction: gettext("Guess the number"),
  secretChoices: true,
  plain: true,
  rightCount: ({ tolerance }, count) =>
    tolerance === null &&
    ngettext("%(count)s player came nearest", "%(count)s players came nearest", count),
};
