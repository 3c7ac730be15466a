// What the kinds whose answers are typed in share.

import { find, say } from "../dom.js";
import { fill } from "../text.js";
import { drawSolution, inWords } from "./registry.js";

/** @import { Question } from "../frames.js" */
/** @import { Hooks, Line, Moment } from "./registry.js" */

const LONGEST = Number(document.querySelector("#typed")?.getAttribute("maxlength"));

export class Entry {
  element = "entry";
  input = /** @type {HTMLInputElement} */ (find("#typed"));

  /**
   * @param {Question} _question
   * @param {Hooks} hooks
   * @param {number} longest
   */
  constructor(_question, { redraw }, longest = LONGEST) {
    this.input.maxLength = longest;
    this.input.value = "";
    this.input.inputMode = "text";
    this.input.oninput = redraw;
    find("#sign").hidden = find("#slash").hidden = true;
  }

  focus() {
    // On a touch screen the keyboard would cover the question before it is read.
    const busy = document.activeElement?.closest("input, textarea, dialog");
    if (!busy && matchMedia("(pointer: fine)").matches) this.input.focus({ preventScroll: true });
  }

  /** @param {Moment} moment */
  show({ question, given, mayStillAnswer }) {
    find("#typing").hidden = !mayStillAnswer;
    say(find("#reading"), this.reading());
    const own = fill(gettext("You answered: %(answer)s"), {
      answer: inWords(question, String(given)),
    });
    say(find("#given"), given !== null && own);
    drawSolution(question);
  }

  reading() {
    return "";
  }
}

export class TextPad extends Entry {
  field = "text";

  draft() {
    return this.input.value.trim() || null;
  }
}

/**
 * @param {Question} question
 * @param {number} answered
 * @returns {Line[]}
 */
export function givenLines({ given }, answered) {
  if (!given) return [];
  const count = given.reduce((left, answer) => left - answer.count, answered);
  return count > 0 ? [...given, { text: gettext("Other answers"), count }] : given;
}
