import { find, make, say } from "../../dom.js";
import { KINDS } from "../registry.js";

/** @import { Question } from "../../frames.js" */
/** @import { Hooks, Moment } from "../registry.js" */

const LONGEST = 1000;

class OpenPad {
  element = "own-pad";
  field = "text";
  #input = /** @type {HTMLTextAreaElement} */ (make("textarea"));
  #typing = make("label", "field", gettext("Your answer"), this.#input);
  #given = make("p", "given");

  /**
   * @param {Question} _question
   * @param {Hooks} hooks
   */
  constructor(_question, { redraw }) {
    Object.assign(this.#input, { rows: 5, maxLength: LONGEST, dir: "auto", oninput: redraw });
    find("#own-pad").replaceChildren(this.#typing, this.#given);
  }

  draft() {
    return this.#input.value.trim() || null;
  }

  /** @param {Moment} moment */
  show({ given, mayStillAnswer }) {
    this.#typing.hidden = !mayStillAnswer;
    say(this.#given, given !== null && String(given));
  }
}

KINDS.open = {
  Pad: OpenPad,
  lines: ({ given = [] }) => given.map(({ text, right }) => ({ text, right })),
  instruction: gettext("Write your answer"),
  thanks: gettext("Your answer is with the host."),
  secretChoices: true,
  plain: true,
  openToAppeal: true,
};
