// What follows from a frame, for more than one part of the page.

/** @import { Game, Seat, State } from "./frames.js" */

const BETWEEN_HANDS_SECONDS = 6;

/** @param {Game} game */
export const inHand = (game) => game.to_move !== null;

/** @param {State} state */
export const ownSeat = ({ game, you }) => game.seats.find((seat) => seat.player === you?.player);

/** @param {Seat | undefined} seat */
export const holdsCards = (seat) => seat?.status === "playing" || seat?.status === "all_in";

/**
 * Every chip in the middle, with the bets of this street.
 * @param {Game} game
 */
export const wholePot = (game) =>
  [...game.pots, ...game.seats.map((seat) => seat.bet)].reduce((sum, chips) => sum + chips, 0);

/**
 * How long the whole of the present countdown is.
 * @param {State} state
 */
export const secondsIn = ({ game, room }) =>
  inHand(game) ? room.settings.seconds : BETWEEN_HANDS_SECONDS;
