// The moves that are open to the player, and the sizing of a raise.

import { find, write } from "../dom.js";
import { fill, number } from "../text.js";
import { highestBet, ownOptions, ownSeat, wholePot } from "./facts.js";
import { glance } from "./words.js";

/** @import { Room } from "../room/room.js" */
/** @import { State } from "./frames.js" */

export class Bets {
  #room;
  #slider = /** @type {HTMLInputElement} */ (find("#slider"));
  #amount = /** @type {HTMLInputElement} */ (find("#amount"));
  /** The turn that the buttons were drawn for. A half-typed amount lasts as long as it does. */
  #turn = -1;
  #highestBet = 0;
  #potAfterCalling = 0;

  /** @param {Room<State>} room */
  constructor(room) {
    this.#room = room;
    find("#fold").onclick = () => this.#send("fold");
    find("#call").onclick = () => this.#send("call");
    find("#more-time").onclick = () => this.#send("more_time");
    find("#bets").onsubmit = (event) => {
      event.preventDefault();
      this.#send("raise", { to: this.#amount.valueAsNumber });
    };
    find("#moves").onkeydown = (event) => this.#press(event);
    this.#slider.oninput = () => this.#choose(this.#slider.valueAsNumber);
    this.#amount.oninput = () => this.#follow();
    for (const button of find("#sizing").querySelectorAll("button")) {
      const share = Number(button.value);
      button.onclick = () => this.#choose(this.#highestBet + share * this.#potAfterCalling);
    }
  }

  /** @param {State} state */
  show(state) {
    const { game } = state;
    const options = ownOptions(state);
    find("#bets").hidden = !options;
    find("#bets").dataset.turn = String(game.turn);
    if (!options) return;
    write(find("#glance"), glance(state));
    find("#more-time").hidden = Boolean(game.more_time) || !state.you?.time_bank;
    find("#fold").hidden = !options.fold;
    find("#raise").hidden = options.min_raise === null;
    find("#sizing").hidden = options.min_raise === options.max_raise;
    const allIn = options.call === ownSeat(state)?.stack;
    const call = allIn ? gettext("Call %(chips)s, all-in") : gettext("Call %(chips)s");
    const chips = number(options.call);
    write(find("#call"), options.call ? fill(call, { chips }) : gettext("Check"));

    const limits = { min: String(options.min_raise ?? 0), max: String(options.max_raise ?? 0) };
    const same = limits.min === this.#amount.min && limits.max === this.#amount.max;
    if (same && game.turn === this.#turn) return;
    this.#turn = game.turn;
    this.#highestBet = highestBet(game);
    this.#potAfterCalling = wholePot(game) + options.call;
    for (const input of [this.#slider, this.#amount]) Object.assign(input, limits);
    this.#choose(0);
  }

  /**
   * F folds and C calls. R only leads to the amount, so that no single key bets.
   * @param {KeyboardEvent} event
   */
  #press(event) {
    // eslint-disable-next-line tscompat/tscompat -- Chrome 109 has it, with a quirk for held chords.
    if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
    const button = [...find("#bets").querySelectorAll("button")].find(
      (each) => each.getAttribute("aria-keyshortcuts") === event.key.toUpperCase(),
    );
    if (!button || button.closest("[hidden]")) return;
    event.preventDefault();
    if (button.type !== "submit") return button.click();
    if (find("#sizing").hidden) return button.focus();
    this.#amount.focus();
    this.#amount.select();
  }

  /** @param {number} chips */
  #choose(chips) {
    const { min, max } = this.#amount;
    this.#amount.valueAsNumber = Math.min(Math.max(Math.round(chips), Number(min)), Number(max));
    this.#follow();
  }

  #follow() {
    const chips = this.#amount.valueAsNumber || 0;
    this.#slider.valueAsNumber = chips;
    const verb = this.#highestBet ? gettext("Raise to %(chips)s") : gettext("Bet %(chips)s");
    const label = chips === Number(this.#amount.max) ? gettext("All-in %(chips)s") : verb;
    write(find("#raise"), fill(label, { chips: number(chips) }));
  }

  /**
   * @param {string} type
   * @param {{to?: number}} fields
   */
  #send(type, fields = {}) {
    this.#room.send({ type, turn: this.#turn, ...fields });
  }
}
