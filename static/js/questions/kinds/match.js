// Matching: one prompt at a time is in hand, and tapping a choice gives it that and takes the next.

import { find, make, say, write } from "../../dom.js";
import { playerCount } from "../../text.js";
import { drawChoice, drawProse } from "../prose.js";
import { KINDS } from "../registry.js";

/** @import { Question } from "../../frames.js" */
/** @import { Hooks, Moment } from "../registry.js" */

class MatchPad {
  element = "own-pad";
  field = "choices";
  #inHand = 0;
  /** @type {(number | null)[]} */
  #made;
  #rows;
  #buttons;
  #hooks;

  /**
   * @param {Question} question
   * @param {Hooks} hooks
   */
  constructor({ choices, details: { prompts = [] } }, hooks) {
    this.#hooks = hooks;
    this.#made = prompts.map(() => null);
    const parts = () =>
      ["prompt", "partner", "mistake", "mark", "tally"].map((name) => make("span", name));
    this.#rows = prompts.map(() => make("button", "pair", ...parts()));
    this.#buttons = choices.map(() => make("button", "button"));
    const [pairs, partners] = [make("div", "pairs", ...this.#rows), make("div", "partners")];
    partners.append(...this.#buttons);
    find("#own-pad").replaceChildren(pairs, partners);
  }

  draft() {
    return this.#made.includes(null) ? null : this.#made.map(Number);
  }

  /** @param {Moment} moment */
  show(moment) {
    this.#rows.forEach((row, index) => this.#drawRow(row, index, moment));
    find("#own-pad .partners").hidden = !moment.mayStillAnswer;
    this.#buttons.forEach((button, index) => {
      drawChoice(button, moment.question, index);
      button.classList.toggle("used", this.#made.includes(index));
      button.onclick = () => moment.open && this.#give(index, moment.question);
    });
  }

  /**
   * @param {HTMLElement} row
   * @param {number} index
   * @param {Moment} moment
   */
  #drawRow(row, index, { question, given, mayStillAnswer }) {
    const { correct, spread, details, choices } = question;
    const mine = (Array.isArray(given) ? given : this.#made)[index];
    const partner = correct?.[index] ?? mine;
    drawProse(find(".prompt", row), question, details.prompts[index]);
    drawProse(find(".partner", row), question, partner === null ? "…" : choices[partner]);
    const isMarked = Boolean(correct) && given !== null;
    const isMissed = isMarked && mine !== partner;
    find(".mistake", row).hidden = !isMissed;
    if (isMissed) drawProse(find(".mistake", row), question, choices[Number(mine)]);
    write(find(".mark", row), isMissed ? "✗" : isMarked ? "✓" : "");
    row.classList.toggle("missed", isMissed);
    say(find(".tally", row), spread && playerCount(spread[index]));
    row.classList.toggle("solved", Boolean(correct));
    row.setAttribute("aria-pressed", String(mayStillAnswer && index === this.#inHand));
    row.setAttribute("aria-disabled", String(!mayStillAnswer));
    row.onclick = () => {
      this.#inHand = index;
      this.#hooks.redraw();
    };
  }

  /**
   * @param {number} choice
   * @param {Question} question
   */
  #give(choice, { details, choices }) {
    const said = `${details.prompts[this.#inHand]}: ${choices[choice]}.`;
    this.#made[this.#inHand] = choice;
    const next = this.#made.indexOf(null);
    if (next >= 0) this.#inHand = next;
    write(find("#pad-status"), `${said} ${details.prompts[next] ?? ""}`);
    this.#hooks.redraw();
  }
}

KINDS.match = {
  Pad: MatchPad,
  instruction: gettext("Match the pairs"),
  plain: true,
  key: ({ details, choices, correct = [] }) =>
    correct.flatMap((choice, index) => [
      index ? "; " : "",
      details.prompts[index],
      " → ",
      choices[choice],
    ]),
  // Until the reveal, the prompts and the choices stand in two columns.
  lines: ({ details: { prompts = [] }, choices, correct, spread }) =>
    correct
      ? prompts.map((text, index) => ({
          text,
          partner: choices[correct[index]],
          count: spread?.[index],
          right: true,
        }))
      : Array.from({ length: Math.max(prompts.length, choices.length) }).flatMap((_, index) => [
          { text: prompts[index] ?? "", key: "?", removed: !prompts[index] },
          { text: choices[index] ?? "", removed: !choices[index] },
        ]),
};
