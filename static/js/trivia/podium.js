// The steps of a podium, for one round or for the whole night.

import { contenders, isWon, nobodyScored, runningTotal } from "./places.js";

/** @import { Step } from "../podium.js" */
/** @import { State } from "./frames.js" */
/** @import { Place } from "./places.js" */

const STEPS = 3;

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
