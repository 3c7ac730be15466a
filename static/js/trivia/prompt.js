// What goes with a question's text, on a phone and on the big screen alike.

import { find } from "../dom.js";

/** @import { Question, State } from "./frames.js" */

/** @param {Question | null} question */
export function drawCredit(question) {
  find("#credit-opentdb").hidden = question?.source !== "opentdb";
  find("#credit-starter").hidden = question?.source !== "starter";
}

/**
 * A clip starts by itself while the clock waits for it, and whenever the host asks for it again.
 * @param {State} state
 * @param {number | undefined} replaysBefore As this screen last saw them.
 */
export function clipCue({ game, room }, replaysBefore) {
  const isReplayed = game.replays > (replaysBefore ?? Infinity);
  return {
    take: `${game.round} ${game.question?.number} ${game.replays}`,
    starts: ["reading", "slide"].includes(game.phase) || isReplayed,
    paused: room.paused,
  };
}
