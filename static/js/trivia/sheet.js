// A table's answer sheet. Any question on it can be opened again until the host collects it.

import { drawList, find, say, write } from "../dom.js";
import { drawProse } from "../questions/prose.js";
import { inWords } from "../questions/registry.js";
import { fill, number } from "../text.js";

/** @import { Given } from "../questions/registry.js" */
/** @import { Room } from "../room/room.js" */
/** @import { Game, Question, State } from "./frames.js" */

/** @param {Game} game */
export const sheetsAreOpen = ({ sheets, phase }) =>
  sheets && ["reading", "question", "slide"].includes(phase);

export class Sheet {
  #room;
  #box = /** @type {HTMLDetailsElement} */ (find("#sheet"));
  /** @type {Question[]} */
  #questions = [];
  #loadedIn = 0;
  /** The question on the pad, if it is not the room's. @type {Question | null} */
  #picked = null;
  #isChanging = false;

  /** @param {Room<State>} room */
  constructor(room) {
    this.#room = room;
    this.#box.ontoggle = () => room.redraw();
    find("#change-answer").onclick = () => this.#open(this.#picked, true);
    find("#sheet-return").onclick = () => this.#open(null, false);
  }

  /** What tells one use of the pad from the next. @param {State} state */
  padKey({ game }) {
    const asked = (this.#picked ?? game.question)?.number;
    const isOnThePad = this.#picked || (sheetsAreOpen(game) && game.phase === "question");
    return isOnThePad ? `${game.round} ${asked} ${this.#isChanging}` : "";
  }

  /** Someone who is still typing stays with their question. @param {Question} question */
  stayOn(question) {
    this.#picked ??= question;
  }

  /** The room has. Only an earlier question that was picked stays on the pad. */
  moveOn() {
    this.#isChanging &&= Boolean(this.#picked);
  }

  /** Back to the room's question, as after an answer has been sent. */
  close() {
    [this.#picked, this.#isChanging] = [null, false];
  }

  /**
   * @param {State} state
   * @returns {State} As the pad is to see it.
   */
  show(state) {
    const { game, you } = state;
    const isOpen = Boolean(you) && sheetsAreOpen(game);
    if (!isOpen) [this.#questions, this.#box.open] = [[], false];
    if (!isOpen) this.close();
    const question = this.#picked ?? (game.phase === "question" ? game.question : null);
    const given = you?.sheet[(question?.number ?? 0) - 1] ?? null;
    const isEarlier = this.#picked && this.#picked.number !== game.question?.number;
    this.#box.hidden = !isOpen;
    find("#change-answer").hidden = given === null || this.#isChanging;
    find("#sheet-return").hidden = !isEarlier;
    if (!you || !isOpen) return state;
    this.#draw(state, you.sheet);
    if (!question) return state;
    const answer = this.#isChanging ? null : given;
    return { ...state, game: { ...game, question, phase: "question" }, you: { ...you, answer } };
  }

  /**
   * @param {Question | null} question
   * @param {boolean} isChanging
   */
  #open(question, isChanging) {
    [this.#picked, this.#isChanging] = [question, isChanging];
    this.#room.redraw();
    find("#room").scrollIntoView();
  }

  /**
   * @param {State} state
   * @param {(Given | null)[]} answers
   */
  #draw({ game }, answers) {
    const counts = { done: answers.filter((each) => each !== null).length, of: game.progress[0] };
    write(find("summary", this.#box), fill(gettext("Your sheet: %(done)s of %(of)s"), counts));
    if (this.#box.open && this.#loadedIn !== game.turn) this.#load(game.turn);
    drawList(
      find("ol", this.#box),
      this.#questions,
      "#sheet-line",
      (question) => question.number,
      (row, question, index) => {
        const given = answers[question.number - 1] ?? null;
        write(find("b", row), number(index + 1));
        drawProse(find(".asked", row), question, question.text);
        say(find("strong", row), given !== null && worded(question, given));
        find(".blank", row).hidden = given !== null;
        find("button", row).onclick = () => this.#open(question, given !== null);
      },
    );
  }

  /** @param {number} turn */
  async #load(turn) {
    this.#loadedIn = turn;
    const reply = await fetch(`/api/v1/rooms/${this.#room.code}/sheet`).catch(() => null);
    if (!reply?.ok) this.#loadedIn = 0;
    if (!reply?.ok || turn !== this.#loadedIn) return;
    this.#questions = (await reply.json()).questions;
    this.#room.redraw();
  }
}

/**
 * @param {Question} question
 * @param {Given} given
 */
function worded(question, given) {
  if (!question.choices.length) return inWords(question, String(given));
  return [given]
    .flat()
    .map((index) => question.choices[Number(index)])
    .join(", ");
}
