/** @import { State } from "./frames.js" */

const WINNERS_SECONDS = 10;
const SLIDE_SECONDS = 12;
const CLIP_LEEWAY_SECONDS = 2;
const RETRY_SECONDS = 15;

/** How long the whole of the present countdown is.
 * @param {State} state */
export function secondsIn({ game, room: { settings } }) {
  const clip = game.question?.clip;
  const clipSeconds = clip ? clip.end - clip.start + CLIP_LEEWAY_SECONDS : 0;
  return {
    lobby: settings.style.lobby_seconds || RETRY_SECONDS,
    intro: null,
    marking: null,
    reading: clipSeconds,
    slide: clipSeconds + (game.question?.seconds ?? SLIDE_SECONDS),
    question: game.question?.seconds ?? null,
    reveal: game.question?.reveal_seconds ?? null,
    finished: WINNERS_SECONDS,
  }[game.phase];
}

/** The viewer's own countdown, which is longer than the room's if they were given more time.
 * @param {State} state */
export function ownClock(state) {
  const { game, you } = state;
  const seconds = secondsIn(state);
  const factor = game.phase === "question" && you ? you.time_factor : 1;
  if (factor === 1) return { seconds, deadline: game.deadline };
  return { seconds: seconds && factor && seconds * factor, deadline: you?.deadline ?? null };
}
