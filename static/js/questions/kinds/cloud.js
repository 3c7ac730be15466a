import { find, make } from "../../dom.js";
import { TextPad } from "../entry.js";
import { KINDS } from "../registry.js";

/** @import { Question } from "../../frames.js" */
/** @import { Hooks, Line, Moment } from "../registry.js" */

const LONGEST = 30;

class CloudPad extends TextPad {
  /**
   * @param {Question} question
   * @param {Hooks} hooks
   */
  constructor(question, hooks) {
    super(question, hooks, LONGEST);
  }

  /** @param {Moment} moment */
  show(moment) {
    super.show(moment);
    const most = moment.question.given?.[0]?.count ?? 1;
    const words = arranged(moment.question).map(({ text, count = 0 }) => {
      const word = make("li", "", text, make("span", "visually-hidden", ` × ${count}`));
      word.style.setProperty("--share", String(count / most));
      return word;
    });
    find("#own-pad").replaceChildren(make("ul", "cloud", ...words));
    find("#own-pad").hidden = !words.length;
  }
}

/**
 * The commonest in the middle, and the others to either side of it in turn.
 * @param {Question} question
 * @returns {Line[]}
 */
function arranged({ given = [] }) {
  const side = (/** @type {number} */ odd) => given.filter((_, index) => index % 2 === odd);
  return [...side(1).reverse(), ...side(0)];
}

KINDS.cloud = {
  Pad: CloudPad,
  lines: arranged,
  instruction: gettext("Give a word or two"),
  thanks: gettext("Your word is in."),
  secretChoices: true,
  unscored: true,
  showsEveryAnswer: true,
};
