// Putting choices in order, with a button for each way.

import { drawList, find, say, sliding, write } from "../../dom.js";
import { fill, isolated, playerCount } from "../../text.js";
import { drawChoice } from "../prose.js";
import { KINDS } from "../registry.js";

/** @import { Question } from "../../frames.js" */
/** @import { Hooks, Moment } from "../registry.js" */

class OrderPad {
  element = "order";
  field = "choices";
  #hooks;
  #order;

  /**
   * @param {Question} question
   * @param {Hooks} hooks
   */
  constructor({ choices }, hooks) {
    this.#hooks = hooks;
    this.#order = choices.map((_, index) => index);
  }

  draft() {
    return [...this.#order];
  }

  /** @param {Moment} moment */
  show(moment) {
    const { question, given } = moment;
    const order = question.correct ?? (Array.isArray(given) ? given : this.#order);
    const list = find("#order");
    list.classList.toggle("solved", Boolean(question.correct));
    say(find("#given-order"), mistake(moment));
    sliding(list, () =>
      drawList(
        list,
        order,
        "#order-row",
        (choice) => choice,
        (row, choice, place) => this.#drawRow(row, choice, place, moment),
      ),
    );
  }

  /**
   * @param {HTMLElement} row
   * @param {number} choice
   * @param {number} place
   * @param {Moment} moment
   */
  #drawRow(row, choice, place, { question, given, open, mayStillAnswer }) {
    const text = question.choices[choice];
    const mark = Array.isArray(given) && given[place] === choice ? "✓" : "";
    // On a projector, numbers beside the shuffled rows would read as the answer.
    const numbered = mayStillAnswer || given !== null || question.correct;
    write(find(".place", row), numbered ? String(place + 1) : "?");
    drawChoice(find(".text", row), question, choice);
    write(find(".mark", row), question.spread ? mark : "");
    say(find(".tally", row), question.spread && playerCount(question.spread[choice]));
    for (const button of row.querySelectorAll("button")) {
      const to = place + Number(button.value);
      const possible = open && to in this.#order;
      const label = to < place ? gettext("Move %(text)s up") : gettext("Move %(text)s down");
      button.hidden = !mayStillAnswer;
      button.setAttribute("aria-label", fill(label, { text }));
      button.setAttribute("aria-disabled", String(!possible));
      button.onclick = () => possible && this.#move(place, to);
    }
  }

  /**
   * @param {number} from
   * @param {number} to
   */
  #move(from, to) {
    this.#order.splice(to, 0, ...this.#order.splice(from, 1));
    this.#hooks.redraw();
    write(find("#pad-status"), fill(gettext("Now in place %(place)s"), { place: to + 1 }));
  }
}

/** The rows are in the right order by now, so a wrong one needs saying. @param {Moment} moment */
function mistake({ question: { choices, correct }, given }) {
  if (!correct || !Array.isArray(given) || String(given) === String(correct)) return "";
  const answer = given.map((choice) => isolated(choices[choice])).join(", ");
  return fill(gettext("You answered: %(answer)s"), { answer });
}

KINDS.order = {
  Pad: OrderPad,
  instruction: gettext("Put these in order"),
  plain: true,
  lines: ({ choices, pictures, correct, spread }) =>
    (correct ?? [...choices.keys()]).map((choice, place) => ({
      text: choices[choice],
      picture: pictures[choice],
      key: correct ? String(place + 1) : "?",
      count: spread?.[choice],
      right: Boolean(correct),
    })),
};
