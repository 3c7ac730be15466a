// The steps of a podium, for one round or for the whole night.

import { drawAvatar } from "../avatar.js";
import { drawList, find, make, say, write } from "../dom.js";
import { fill, number } from "../text.js";
import { contenders, isWon, nobodyScored, runningTotal } from "./places.js";

/** @import { State } from "./frames.js" */
/** @import { Place } from "./places.js" */

/**
 * @typedef {object} Step
 * @property {number} rank
 * @property {Place[]} places Those on it whom the frame lists.
 * @property {number | null} count All who are on it, or null if the frame does not tell.
 */

const STEPS = 3;
// By how many steps there are. The winners' step is the widest, and alone it has all the room.
const WINNERS_NAMED = [0, 20, 12, 12];
const OTHERS_NAMED = [0, 0, 6, 4];
const CROWDED_FROM = 3;

/** @param {State} state */
export function roundSteps(state) {
  const { teams, winner_count } = state.game;
  if (state.game.phase !== "finished" || !isWon(state.game)) return [];
  const steps = stepsOf(contenders(state), state);
  if (!teams.length && steps[0]?.rank === 1) steps[0].count = winner_count;
  return steps;
}

/** A night of rounds has one podium, at its end. @param {State} state */
export function podiumSteps(state) {
  const { rounds, round, final } = state.game;
  if (!rounds || state.game.phase !== "finished") return roundSteps(state);
  return !final ? [] : round > 1 ? totalSteps(state) : roundSteps(state);
}

/** @param {State} state */
export function totalSteps(state) {
  const all = state.game.phase === "finished" ? runningTotal(state) : [];
  // A team that has no place in this round and no points from another has no step.
  const places = all.filter(({ placed = true, score }) => placed || score);
  return nobodyScored(places) ? [] : stepsOf(places, state);
}

/**
 * The three best scores, under their true ranks. So a tie for first is followed by, say, 4 and 5.
 * @param {Place[]} all
 * @param {State} state
 * @returns {Step[]}
 */
function stepsOf(all, { game }) {
  const cutOffAt = !game.teams.length && all.length < game.finalist_count && all.at(-1)?.rank;
  const placed = all.filter(({ rank, score }) => rank === 1 || score > 0);
  const ranks = new Set(placed.map(({ rank }) => rank));
  return [...ranks].slice(0, STEPS).map((rank) => {
    const places = all.filter((place) => place.rank === rank);
    return { rank, places, count: rank === cutOffAt ? null : places.length };
  });
}

/**
 * @param {Step[]} steps
 * @param {string} occasion Another one builds the podium afresh.
 */
export function drawPodium(steps, occasion = "") {
  find("#podium").hidden = !steps.length;
  drawList(
    find("#podium"),
    steps,
    "#podium-step",
    ({ rank }) => occasion + rank,
    (step, { rank, places, count }, index) => {
      const named = places.slice(0, (index ? OTHERS_NAMED : WINNERS_NAMED)[steps.length]);
      step.dataset.medal = String(rank);
      step.style.setProperty(
        "--letters",
        String(Math.max(...named.map(({ name }) => name.length))),
      );
      step.classList.toggle("crowded", named.length >= CROWDED_FROM);
      write(find("b", step), String(rank));
      write(find(".block span", step), number(places[0].score));
      find(".names", step).replaceChildren(...named.map(nameTag));
      say(find(".more", step), unnamed(count && count - named.length));
    },
  );
}

/** @param {Place} place */
function nameTag({ name, avatar }) {
  const character = make("span", "avatar");
  drawAvatar(character, avatar ?? undefined);
  return make("span", "", character, make("bdi", "", name));
}

/** @param {number | null} count */
function unnamed(count) {
  if (count === null) return gettext("and everyone else with this score");
  return count > 0 && fill(gettext("and %(count)s more"), { count: number(count) });
}
