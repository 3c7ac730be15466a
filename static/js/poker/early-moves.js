// Check/fold and call, chosen before one's turn. A choice lasts only as long as the bet it saw.

import { find, write } from "../dom.js";
import { fill, number } from "../text.js";
import { highestBet, ownOptions, ownSeat } from "./facts.js";

/** @import { Room } from "../room/room.js" */
/** @import { State } from "./frames.js" */

export class EarlyMoves {
  #room;
  #buttons = [...find("#early").querySelectorAll("button")];
  #chosen = "";
  #situation = "";

  /** @param {Room<State>} room */
  constructor(room) {
    this.#room = room;
    for (const button of this.#buttons) {
      button.onclick = () => {
        this.#chosen = this.#chosen === button.value ? "" : button.value;
        room.redraw();
      };
    }
  }

  /** @param {State} state */
  show(state) {
    const { game, you } = state;
    const seat = ownSeat(state);
    const situation = `${game.hand?.number} ${game.phase} ${highestBet(game)}`;
    if (situation !== this.#situation) [this.#situation, this.#chosen] = [situation, ""];
    const options = ownOptions(state);
    if (options && this.#chosen) {
      const type = this.#chosen === "fold" && options.fold ? "fold" : "call";
      this.#chosen = "";
      this.#room.send({ type, turn: game.turn });
    }
    const price = Math.min(highestBet(game) - (seat?.bet ?? 0), seat?.stack ?? 0);
    const isWaiting = Boolean(game.to_move) && game.to_move !== you?.player;
    find("#early").hidden = !(isWaiting && seat?.status === "playing" && !you?.sitting_out);
    const [fold, call] = this.#buttons;
    write(fold, price ? gettext("Fold") : gettext("Check or fold"));
    write(
      call,
      price ? fill(gettext("Call %(chips)s"), { chips: number(price) }) : gettext("Check"),
    );
    for (const button of this.#buttons)
      button.setAttribute("aria-pressed", String(button.value === this.#chosen));
  }
}
