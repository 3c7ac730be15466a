// Who leads: the top five beside each answer, the running total, and the podium.

import { find, say, write } from "../../dom.js";
import { drawPodium } from "../../trivia/board.js";
import { MEDALS, drawPlaces, playerPlaces, runningTotal, teamPlaces } from "../../trivia/places.js";
import { overallLead } from "../../trivia/words.js";
import { fitAll } from "../fit.js";

/** @import { State } from "../../trivia/frames.js" */
/** @import { Place } from "../../trivia/places.js" */

const TOP = 5;
const RUNNERS_UP = 6;
// The old order stays up for a moment, so that the room is looking when the rows move.
const SUSPENSE_MS = 900;

let shownTurn = 0;
let suspense = 0;
/** @type {State} */
let latest;

/** @param {State} state */
export function drawStandings(state) {
  const { phase, turn, teams, round, question } = (latest = state).game;
  const isNew = turn !== shownTurn;
  const followsOn = shownTurn > 0 && question?.number !== 1;
  shownTurn = turn;
  const besidePodium = phase === "finished" && (teams.length > 0 || round > 1);
  find("#standings").hidden = phase !== "reveal" && !besidePodium;
  if (isNew) {
    clearTimeout(suspense);
    suspense = phase === "reveal" && followsOn ? setTimeout(endSuspense, SUSPENSE_MS) : 0;
  }
  if (!suspense && (!find("#standings").hidden || !followsOn)) drawLists(state);
}

/** @param {State} state */
export function drawWinners(state) {
  find("#winners").hidden = state.game.phase !== "finished";
  drawPodium(state);
  find("#thanks").hidden = !find("#podium").hidden;
  say(find("#overall-lead"), overallLead(state));
  const others = contenders(state).filter(({ rank, score }) => rank > MEDALS && score > 0);
  drawPlaces(find("#runners-up"), find("#podium").hidden ? [] : others.slice(0, RUNNERS_UP));
}

function endSuspense() {
  suspense = 0;
  drawLists(latest);
  fitAll();
}

/** @param {State} state */
function drawLists(state) {
  const { phase, teams, round } = state.game;
  const finished = phase === "finished";
  const heading = round > 1 ? gettext("This round") : gettext("Scores");
  // The podium has the teams, which leaves room for their best players.
  write(find("#leaders h2"), finished ? gettext("Top players") : heading);
  const leaders = finished ? (teams.length ? players(state) : []) : contenders(state);
  drawPlaces(find("#leaders"), leaders.slice(0, TOP));
  drawPlaces(find("#totals"), runningTotal(state).slice(0, TOP));
}

/** @param {State} state */
const players = (state) => playerPlaces(state.game.board, state);

/**
 * @param {State} state
 * @returns {Place[]}
 */
const contenders = (state) => (state.game.teams.length ? teamPlaces(state) : players(state));
