import { find } from "../../dom.js";
import { Entry, givenLines } from "../entry.js";
import { readingOf, readNumber, written } from "../numbers.js";
import { KINDS } from "../registry.js";

/** @import { Question } from "../../frames.js" */
/** @import { Hooks } from "../registry.js" */

class NumberPad extends Entry {
  field = "number";

  /**
   * @param {Question} question
   * @param {Hooks} hooks
   */
  constructor(question, hooks) {
    super(question, hooks);
    this.input.inputMode = "decimal";
    // A phone's number pad may have neither a minus nor a slash.
    this.#offer("#sign", (text) => (text.startsWith("-") ? text.slice(1) : `-${text}`), hooks);
    this.#offer("#slash", (text) => `${text}/`, hooks);
  }

  /**
   * @param {string} button
   * @param {(text: string) => string} change
   * @param {Hooks} hooks
   */
  #offer(button, change, { redraw }) {
    find(button).hidden = false;
    find(button).onclick = () => {
      this.input.value = change(this.input.value);
      this.input.focus();
      redraw();
    };
  }

  draft() {
    return readNumber(this.input.value);
  }

  reading() {
    return readingOf(this.input.value);
  }
}

KINDS.number = {
  Pad: NumberPad,
  lines: (question, answered) =>
    givenLines(question, answered).map((line) => ({ ...line, text: written(line.text) })),
  inWords: written,
  praise: ({ tolerance, choices: [key] }, given) =>
    tolerance === null && given !== readNumber(key, ".") && gettext("Nearest!"),
  instruction: gettext("Type a number"),
  secretChoices: true,
  plain: true,
  rightCount: ({ tolerance }, count) =>
    tolerance === null &&
    ngettext("%(count)s player came nearest", "%(count)s players came nearest", count),
};
