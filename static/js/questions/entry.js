// What the kinds whose answers are typed in share.

import { find, say, write } from "../dom.js";
import { fill } from "../text.js";
import { inWords, rightCount, solution } from "./registry.js";

/** @import { Question } from "../frames.js" */
/** @import { Hooks, Line, Moment } from "./registry.js" */

export class Entry {
  element = "entry";
  input = /** @type {HTMLInputElement} */ (find("#typed"));

  /**
   * @param {Question} _question
   * @param {Hooks} hooks
   */
  constructor(_question, { redraw }) {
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
    find("#solution").hidden = !question.correct;
    write(find("#solution strong"), solution(question));
    write(find("#solution span"), rightCount(question));
  }

  reading() {
    return "";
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
