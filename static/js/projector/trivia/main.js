import { find, say } from "../../dom.js";
import { fill } from "../../text.js";
import { secondsIn } from "../../trivia/clock.js";
import * as words from "../../trivia/words.js";
import { Projector } from "../projector.js";
import { drawLobby } from "./lobby.js";
import { drawQuestion } from "./question.js";
import { drawStandings, drawWinners } from "./standings.js";

/** @import { State } from "../../trivia/frames.js" */
/** @import { Cues } from "../projector.js" */
/** @import { Tune } from "../sound.js" */

/** @type {Record<string, Tune>} */
const TUNES = { question: "question", reveal: "reveal", finished: "fanfare" };

new Projector(draw);

/**
 * @param {State} state
 * @returns {Cues}
 */
function draw(state) {
  const { game } = state;
  drawLobby(state);
  drawQuestion(state);
  drawWinners(state);
  drawStandings(state);
  say(find("#note"), words.note(game.note) || words.voided(game));
  return {
    headline: headline(state),
    announcement: words.announcement(state),
    seconds: secondsIn(state),
    next: nextStep(state),
    tune: TUNES[game.phase],
    waiting: game.phase === "lobby",
  };
}

/** @param {State} state */
function headline(state) {
  const { round } = state.game;
  const heading = words.headline(state);
  const which = fill(gettext("Round %(round)s"), { round });
  return round > 1 ? `${which} · ${heading}` : heading;
}

/**
 * None at the podium, where one click too many would sweep the winners away.
 * @param {State} state
 * @returns {Cues["next"]}
 */
function nextStep({ game }) {
  if (game.phase === "lobby") return { type: "start", label: words.startLabel(game) };
  return game.phase === "finished" ? null : { type: "advance", label: words.advanceLabel(game) };
}
