// Who leads: the top five beside each answer or the podium, and the running total.

import { find, say, write } from "../../dom.js";
import { contenders, drawPlaces, runningTotal } from "../../trivia/places.js";
import { fitAll } from "../fit.js";
import { story } from "./story.js";

/** @import { State } from "../../trivia/frames.js" */
/** @import { Place } from "../../trivia/places.js" */

const TOP = 5;
// The old order stays up for a moment, so that the room is looking when the rows move.
const SUSPENSE_MS = 900;

let shownTurn = 0;
let suspense = 0;
/** @type {State} */
let latest;
/** As the last reveal left them, and as this one has them. @type {Place[][]} */
let [before, now] = [[], []];

/** @param {State} state */
export function drawStandings(state) {
  const { phase, turn, question } = (latest = state).game;
  const isNew = turn !== shownTurn;
  const followsOn = shownTurn > 0 && question?.number !== 1;
  shownTurn = turn;
  find("#standings").hidden =
    phase !== "reveal" || state.game.tie_break || !contenders(state).length;
  if (isNew) {
    [before, now] = followsOn ? [now, now] : [[], []];
    say(find("#story"), "");
    clearTimeout(suspense);
    suspense = phase === "reveal" && followsOn ? setTimeout(endSuspense, SUSPENSE_MS) : 0;
  }
  if (!suspense && (!find("#standings").hidden || !followsOn)) drawLists(state);
}

function endSuspense() {
  suspense = 0;
  drawLists(latest);
  fitAll();
}

/** @param {State} state */
function drawLists(state) {
  const { phase, round } = state.game;
  if (phase === "finished") return;
  write(find("#leaders h2"), round > 1 ? gettext("This round") : gettext("Scores"));
  const was = new Map(before.map(({ key, rank }) => [key, rank]));
  now = contenders(state).map((each) => ({
    ...each,
    climbs: each.rank < (was.get(each.key) ?? 0),
  }));
  drawPlaces(find("#leaders"), now.slice(0, TOP));
  say(find("#story"), phase === "reveal" && story(now, before, state));
  drawPlaces(find("#totals"), runningTotal(state).slice(0, TOP));
}

/**
 * @param {string} heading
 * @param {Place[]} places
 */
export function drawBesidePodium(heading, places) {
  find("#standings").hidden = !places.length;
  write(find("#leaders h2"), heading);
  drawPlaces(find("#leaders"), places.slice(0, TOP));
  drawPlaces(find("#totals"), []);
}
