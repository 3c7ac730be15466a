/** @import { State } from "./frames.js" */

/** The teams' standings, with their names.
 * @param {State} state */
export function namedTeams({ game, room }) {
  const names = new Map(room.teams.map(({ team, name }) => [team, name]));
  return game.teams.map((row) => ({ ...row, name: names.get(row.team) ?? "" }));
}

/**
 * Who competes for the podium, best first.
 * @param {State} state
 * @returns {{name: string, score: number, rank: number}[]}
 */
export const contenders = (state) =>
  state.game.teams.length ? namedTeams(state) : state.game.board;
