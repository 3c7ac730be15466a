// Who leads: the top five beside each answer, the running total, and the podium.

import { drawList, find, sliding, write } from "../../dom.js";
import { number } from "../../text.js";
import { drawPodium, showsRanks } from "../../trivia/board.js";
import { fitAll, writeName } from "../fit.js";

/** @import { State } from "../../trivia/frames.js" */
/** @typedef {{key: string, name: string, score: number, rank: number}} Place */

const TOP = 5;
const MEDALS = 3;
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
  const { game } = state;
  find("#winners").hidden = game.phase !== "finished";
  drawPodium(state);
  find("#thanks").hidden = !find("#podium").hidden;
  const others = game.phase === "finished" && showsRanks(game) ? contenders(state) : [];
  drawPlaces(find("#runners-up"), others.filter(({ rank }) => rank > MEDALS).slice(0, RUNNERS_UP));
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
  find("#leaders").hidden = finished && !teams.length;
  find("#totals").hidden = round < 2;
  drawPlaces(find("#leaders ol"), (finished ? players(state) : contenders(state)).slice(0, TOP));
  drawPlaces(find("#totals ol"), totals(state).slice(0, TOP));
}

/**
 * @param {HTMLElement} list
 * @param {Place[]} places
 */
function drawPlaces(list, places) {
  const ranked = places.some(({ score }) => score !== 0);
  sliding(list, () =>
    drawList(
      list,
      places,
      "#standing",
      ({ key }) => key,
      (row, { name, score, rank }) => {
        row.dataset.medal = ranked ? String(rank) : "";
        write(find(".rank", row), ranked || rank > 1 ? String(rank) : "–");
        writeName(row, name);
        write(find(".score", row), number(score));
      },
    ),
  );
}

/** @param {State} state */
const players = ({ game }) => game.board.map((row) => ({ ...row, key: `player-${row.player}` }));

/** @param {State} state */
function teams({ game, room }) {
  const names = new Map(room.teams.map(({ team, name }) => [team, name]));
  return game.teams.map((row) => ({
    ...row,
    key: `team-${row.team}`,
    name: names.get(row.team) ?? "",
  }));
}

/**
 * @param {State} state
 * @returns {Place[]}
 */
const contenders = (state) => (state.game.teams.length ? teams(state) : players(state));

/**
 * @param {State} state
 * @returns {Place[]}
 */
function totals(state) {
  const rows = state.game.teams.length
    ? teams(state).map((row) => ({ ...row, rank: row.total_rank }))
    : state.game.overall.map((row) => ({ ...row, key: `player-${row.player}` }));
  return rows.map((row) => ({ ...row, score: row.total })).sort((a, b) => a.rank - b.rank);
}
