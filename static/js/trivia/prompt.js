// What goes with a question's text, on a phone and on the big screen alike.

import { drawList, find } from "../dom.js";
import { addressOf, drawProse } from "../questions/prose.js";

/** @import { Question, State } from "./frames.js" */

/** @param {Question | null} question */
export function drawCredit(question) {
  find("#credit-opentdb").hidden = question?.source !== "opentdb";
  find("#credit-starter").hidden = question?.source !== "starter";
}

/** @param {Question} question */
export function drawPrompt(question) {
  const { picture, text, explanation = "" } = question;
  drawProse(find("#question-text"), question, text);
  drawProse(find("#explanation"), question, explanation);
  find("#explanation").hidden = !explanation;
  const frame = find("#picture");
  frame.hidden = !picture;
  // Keyed by id, or the last question's picture would stay until this one had loaded.
  drawList(
    frame,
    picture ? [picture] : [],
    "#picture-image",
    ({ id }) => id,
    (image, { id, alt }) => {
      image.setAttribute("alt", alt);
      if (!image.hasAttribute("src")) image.setAttribute("src", addressOf("pictures", id));
    },
  );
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
