// An all-in is settled at once. This turns its last cards one by one, and holds the result back.

import { inHand, winnings } from "./facts.js";

/** @import { Game, Hand, State } from "./frames.js" */

const PAUSE_MS = 1_300;
const FLOP = 3;
const NOBODY = 0;
// So many more pauses come before a podium, in which to see the last hand.
const LINGERING = 3;

export class RunOut {
  /** @type {Game | undefined} The last that was shown whole. */
  #before;
  /** @type {number | undefined} */
  #hand;
  #open = 0;
  #timer = 0;
  #redraw;

  /** @param {() => void} redraw */
  constructor(redraw) {
    this.#redraw = redraw;
  }

  /**
   * The state as far as its cards have been turned.
   * @param {State} state
   * @returns {State}
   */
  soFar(state) {
    const { game, you } = state;
    if (game.hand?.number !== this.#hand) [this.#hand, this.#open] = [game.hand?.number, 0];
    const isJustOver = game.phase === "finished" && this.#before?.phase !== "finished";
    const steps = game.community.length + (isJustOver ? LINGERING : 0);
    if (!this.#before || !game.hand || inHand(game) || this.#open >= steps) {
      clearTimeout(this.#timer);
      [this.#before, this.#open, this.#timer] = [game, game.community.length, 0];
      return state;
    }
    this.#timer ||= setTimeout(() => this.#turn(), PAUSE_MS);
    if (this.#open >= game.community.length)
      return { ...state, game: { ...game, phase: "settled" } };
    const { places, ledger } = this.#before;
    const held = { ...undecided(game, game.hand, this.#open), places, ledger };
    return { ...state, game: held, you: you && { ...you, best: null } };
  }

  #turn() {
    [this.#open, this.#timer] = [Math.max(this.#open + 1, FLOP), 0];
    this.#redraw();
  }
}

/**
 * @param {Game} game
 * @param {Hand} hand
 * @param {number} open How many community cards lie open.
 * @returns {Game}
 */
function undecided(game, hand, open) {
  const community = game.community.slice(0, open);
  const next = hand.log.findIndex(({ cards }) => cards?.includes(game.community[open]));
  const seats = game.seats.map((seat) => {
    const stack = winnings(game, seat).reduce((left, { amount }) => left - amount, seat.stack);
    if (!seat.shown.length) return seat;
    return {
      ...seat,
      stack,
      status: /** @type {"playing" | "all_in"} */ (stack ? "playing" : "all_in"),
    };
  });
  return {
    ...game,
    phase: "river",
    to_move: NOBODY,
    deadline: null,
    winners: [],
    community,
    seats,
    pots: [hand.awards.reduce((sum, { amount }) => sum + amount, 0)],
    hand: { ...hand, log: hand.log.slice(0, next), awards: [] },
  };
}
