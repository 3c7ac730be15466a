/** @import { State } from "./frames.js" */

/** The teams' standings, with their names and positions.
 * @param {State} state */
export function namedTeams({ game, room }) {
  const known = new Map(room.teams.map((each) => [each.team, each]));
  return game.teams.map((row) => ({ name: "", ...known.get(row.team), ...row }));
}
