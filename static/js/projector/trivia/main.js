import { find, say } from "../../dom.js";
import { fill } from "../../text.js";
import { secondsIn } from "../../trivia/clock.js";
import { commentary } from "../../trivia/commentary.js";
import { drawTable, drawTitleCard } from "../../trivia/night.js";
import * as words from "../../trivia/words.js";
import { Projector } from "../projector.js";
import { Ceremony } from "./ceremony.js";
import { drawLobby } from "./lobby.js";
import { drawQuestion } from "./question.js";
import { drawStandings } from "./standings.js";

/** @import { State } from "../../trivia/frames.js" */
/** @import { Cues } from "../projector.js" */
/** @import { Tune } from "../sound.js" */

/** @type {Record<string, Tune>} */
const TUNES = { intro: "question", question: "question", reveal: "reveal", finished: "fanfare" };

const projector = new Projector(draw);
const ceremony = new Ceremony(() => projector.redraw());

/**
 * @param {State} state
 * @returns {Cues}
 */
function draw(state) {
  const { game } = state;
  drawLobby(state);
  drawQuestion(state);
  drawStandings(state);
  drawTitleCard(state);
  ceremony.show(state);
  drawTable(state, Boolean(game.table?.by_the_host) || ceremony.showsTable);
  say(
    find("#note"),
    (state.room.settings.rehearsal && gettext("This is a rehearsal. No result is kept.")) ||
      words.note(game.note) ||
      words.voided(game),
  );
  return {
    headline: headline(state),
    facts: commentary(state),
    seconds: secondsIn(state),
    next: nextStep(state),
    tune: game.phase === "finished" && !game.final ? "reveal" : TUNES[game.phase],
    scene: ceremony.overall ? "overall" : "",
    waiting: game.phase === "lobby",
  };
}

/** @param {State} state */
function headline(state) {
  if (ceremony.overall) return words.overall(state);
  const { round, rounds, round_title, phase, tie_break } = state.game;
  const heading = words.headline(state);
  const isAsking = ["reading", "question", "reveal"].includes(phase) && !tie_break;
  if (rounds) return isAsking && round_title ? `${round_title} · ${heading}` : heading;
  const which = fill(gettext("Round %(round)s"), { round });
  return round > 1 ? `${which} · ${heading}` : heading;
}

/**
 * No command at the last podium, where one click too many would sweep the winners away.
 * @param {State} state
 * @returns {Cues["next"]}
 */
function nextStep(state) {
  const { game } = state;
  const advance = { type: /** @type {const} */ ("advance"), label: words.advanceLabel(game) };
  if (game.table?.by_the_host) return advance;
  if (game.phase === "lobby") return { type: "start", label: words.startLabel(game) };
  if (game.final) return ceremony.nextStep(state);
  return advance;
}
