/** @import { State } from "./frames.js" */

const WINNERS_SECONDS = 10;
const RETRY_SECONDS = 15;

/** How long the whole of the present countdown is.
 * @param {State} state */
export function secondsIn({ game, room: { settings } }) {
  return {
    lobby: settings.style.lobby_seconds || RETRY_SECONDS,
    reading: null,
    question: game.question?.seconds ?? null,
    reveal: game.question?.reveal_seconds ?? null,
    finished: WINNERS_SECONDS,
  }[game.phase];
}
