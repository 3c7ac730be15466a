// The table for a screen reader.

import { fill, number } from "../text.js";
import { inWords } from "./cards.js";
import { holdsCards, inHand, ownOptions, ownSeat, wholePot } from "./facts.js";
import { awardSentence, stepSentence } from "./log.js";
import * as words from "./words.js";

/** @import { Fact } from "../room/news.js" */
/** @import { Hand, State } from "./frames.js" */

/**
 * @param {State} state
 * @returns {Fact[]}
 */
export function commentary(state) {
  const { game, you } = state;
  const headline = words.headline(state);
  if (!game.hand) return [[headline, headline]];
  const holding = fill(gettext("You hold %(cards)s"), { cards: inWords(you?.cards ?? []) });
  return [
    [`cards ${game.hand.number}`, holdsCards(ownSeat(state)) && holding],
    ...story(game.hand),
    [`turn ${game.turn}`, inHand(game) && turn(state)],
    [`level ${game.level?.number}`, game.level && words.stakes(state)],
    ["finished", game.phase === "finished" && headline],
  ];
}

/**
 * @param {Hand} hand
 * @returns {Fact[]}
 */
const story = (hand) =>
  [
    ...hand.log.map((step) => stepSentence(hand, step, inWords)),
    ...hand.awards.map((award) => awardSentence(hand, award)),
  ].map((sentence, index) => [`step ${hand.number} ${index}`, sentence]);

/** @param {State} state */
function turn(state) {
  const { game, you } = state;
  const mover = game.seats.find((seat) => seat.player === game.to_move);
  // A computer has moved before its turn could be read out.
  if (game.to_move !== you?.player) return !mover?.computer && words.headline(state);
  const options = ownOptions(state);
  if (!options) return null;
  const sentence = options.call
    ? gettext("Your turn: %(call)s to call. The pot is %(pot)s, and you have %(stack)s.")
    : gettext("Your turn: you can check. The pot is %(pot)s, and you have %(stack)s.");
  return fill(sentence, {
    call: number(options.call),
    pot: number(wholePot(game)),
    stack: number(mover?.stack ?? 0),
  });
}
