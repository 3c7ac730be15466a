// Beyond the round's board: the teams, the running total, and the viewer's place in each.

import { find, say } from "../dom.js";
import { fill, isolated, number } from "../text.js";
import { contenders, drawPlaces, runningTotal } from "./places.js";
import { namedTeams } from "./teams.js";

/** @import { State } from "./frames.js" */

const STREAK_FROM = 2;

/** @param {State} state */
export function drawStandings(state) {
  const hasTeamScores = state.game.phase !== "lobby" && state.game.teams.length > 0;
  drawPlaces(find("#team-scores"), hasTeamScores ? contenders(state) : []);
  drawPlaces(find("#totals"), state.game.table ? [] : runningTotal(state));
  say(find("#my-streak"), streak(state));
  say(find("#my-team-score"), teamPlace(state));
  say(find("#my-total"), total(state));
  say(find("#my-time"), extraTime(state));
}

/** @param {State} state */
function streak({ game, you }) {
  const count = game.phase === "finished" ? 0 : (you?.streak ?? 0);
  const sentence = ngettext("%(count)s right in a row", "%(count)s right in a row", count);
  return count >= STREAK_FROM && fill(sentence, { count });
}

/** @param {State} state */
function teamPlace(state) {
  const teams = namedTeams(state);
  const own = teams.find(({ team }) => team === state.you?.team);
  if (!own?.placed || !teams.some(({ score }) => score !== 0)) return null;
  const values = { team: isolated(own.name), score: number(own.score), rank: own.rank };
  return fill(gettext("%(team)s: %(score)s, #%(rank)s"), values);
}

/** @param {State} state */
function total({ game, you }) {
  if (!you?.total_rank || game.round === 1 || game.round_number > 1) return null;
  if (game.phase === "finished" && !you.placed && !you.total) return null;
  const values = { total: number(you.total), rank: number(you.total_rank) };
  return fill(gettext("Your total: %(total)s, #%(rank)s"), values);
}

/** @param {State} state */
function extraTime({ game, you }) {
  if (!you || you.time_factor === 1 || game.phase === "finished") return null;
  if (you.time_factor === null) return gettext("No timer for you");
  return fill(gettext("You have %(factor)s× the time"), { factor: number(you.time_factor) });
}
