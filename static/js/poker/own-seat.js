// What a player can do about their seat, and what they are told about it.

import { find, say, write } from "../dom.js";
import { balanceSentence, fetchBalance } from "./balance.js";
import { hasBegun, holdsCards, ownSeat } from "./facts.js";
import { handName } from "./log.js";
import { stakesOf } from "./stakes.js";
import * as words from "./words.js";

/** @import { Room } from "../room/room.js" */
/** @import { State } from "./frames.js" */

export class OwnSeat {
  /** Empty while there is nothing to explain. */
  advice = "";
  #room;
  /** @type {number | undefined} Whose seat the viewer's chips are on, even after leaving the room. */
  #player;
  #receipt = "";

  /** @param {Room<State>} room */
  constructor(room) {
    this.#room = room;
  }

  /** @param {State} state */
  show(state) {
    const seat = ownSeat(state);
    const { game, you } = state;
    const { fromBalance, isTournament, onRequest } = stakesOf(state.room.settings);
    const staked = seat ?? state.game.seats.find(({ player }) => player === this.#player);
    if (this.#player && !staked && fromBalance) this.#fetchReceipt();
    if (staked) this.#receipt = "";
    this.#player = staked?.player;
    this.advice = words.predicament(state, staked) || this.#receipt;

    const isOut = game.places.some(({ player }) => player === you?.player);
    say(find("#best"), holdsCards(seat) && you?.best && handName({ hand: you.best, cards: [] }));
    find("#show").hidden = !you?.may_show;
    find("#own-seat").hidden = !seat || isOut;
    find("#rebuy").hidden = isTournament;
    find("#sit-out").hidden = Boolean(state.you?.sitting_out);
    find("#stand").hidden = Boolean(seat?.leaving) || hasBegun(game);
    write(find("#stand"), fromBalance ? gettext("Cash out") : gettext("Stand up"));
    const isDealtIn = holdsCards(seat) || seat?.status === "folded";
    find("#rebuy").toggleAttribute("disabled", isDealtIn && !onRequest);
    find("#rebuy-now").hidden = seat?.status !== "short" || seat.asked > 0;
    find("#decline").hidden = !seat || state.you?.sat_out_by !== "terms";
    say(find("#sit-in"), !isOut && wayBack(state));
  }

  async #fetchReceipt() {
    const balance = await fetchBalance();
    const sentences = [
      gettext("You have cashed out."),
      balance !== null && balanceSentence(balance),
    ];
    this.#receipt = sentences.filter(Boolean).join(" ");
    this.#room.redraw();
  }
}

/** @param {State} state */
function wayBack(state) {
  if (ownSeat(state)?.leaving) return gettext("Stay at the table");
  if (state.you?.sat_out_by === "terms") return gettext("Accept and play");
  return state.you?.sitting_out && gettext("I'm back");
}
