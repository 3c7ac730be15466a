/** @import { State } from "./frames.js" */

/** The teams' standings, with their names.
 * @param {State} state */
export function namedTeams({ game, room }) {
  const names = new Map(room.teams.map(({ team, name }) => [team, name]));
  return game.teams.map((row) => ({ ...row, name: names.get(row.team) ?? "" }));
}
