// What follows from a frame, for more than one part of the page.

/** @import { Game, Seat, State } from "./frames.js" */

const BETWEEN_HANDS_SECONDS = 6;

/** @param {Game} game */
export const inHand = (game) => game.to_move !== null;

/** @param {State} state */
export const ownSeat = ({ game, you }) => game.seats.find((seat) => seat.player === you?.player);

/**
 * The moves that are open to the viewer now, if any are.
 * @param {State} state
 */
export const ownOptions = ({ game, you, room }) =>
  // An ack's `you` can arrive before the frame whose turn it belongs to.
  game.to_move === you?.player && !room.paused ? you.options : null;

/**
 * Whether the host could deal now, by asking for fewer players.
 * @param {State} state
 */
export const mayDealToFewer = ({ game, room, can_control }) =>
  can_control &&
  !inHand(game) &&
  !hasBegun(game) &&
  game.ready >= 2 &&
  game.ready < room.settings.min_players;

/** @param {Seat | undefined} seat */
export const holdsCards = (seat) => seat?.status === "playing" || seat?.status === "all_in";

/**
 * @param {Game} game
 * @param {Seat | undefined} seat
 */
export const winnings = ({ hand }, seat) =>
  hand?.awards.filter(({ place }) => hand.players[place].player === seat?.player) ?? [];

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
  inHand(game) ? room.settings.seconds + game.more_time : BETWEEN_HANDS_SECONDS;

/**
 * Whether a tournament has begun, which fixes its seats.
 * @param {Game} game
 */
export const hasBegun = (game) => Boolean(game.level && game.hand);

/**
 * @param {Game} game
 * @param {number} player
 */
export const nameOf = (game, player) =>
  game.seats.find((seat) => seat.player === player)?.name ?? "";

/** @param {Game} game */
export const highestBet = (game) =>
  Math.max(
    ...game.seats.map((seat) => seat.bet),
    game.phase === "preflop" ? (game.level?.big_blind ?? 0) : 0,
  );
