// Teams as a player sees them: their own, and in the lobby the choice of one.

import { drawList, find, write } from "../dom.js";
import { playerCount } from "../text.js";
import { paintTeam } from "./team-colours.js";

/** @import { State } from "../frames.js" */
/** @import { Room } from "./room.js" */

/**
 * @param {Room<any>} room
 * @param {State} state
 */
export function drawTeams(room, state) {
  const picking = state.room.teaming === "pick" && state.game.phase === "lobby" && !!state.you;
  find("#team-lobby").hidden = !picking;
  drawChoices(room, state, picking);
  drawOwnTeam(state, picking);
  const tables = state.room.teaming === "tables";
  for (const words of document.querySelectorAll("[data-tables]")) {
    words.toggleAttribute("hidden", words.getAttribute("data-tables") !== String(tables));
  }
}

/**
 * @param {Room<any>} room
 * @param {State} state
 * @param {boolean} picking
 */
function drawChoices(room, { room: { teams }, team: own }, picking) {
  find("#team-hint").hidden = own !== null;
  drawList(
    find("#team-choices"),
    picking ? teams : [],
    "#team-choice",
    ({ team }) => team,
    (tile, { team, name, position, players }) => {
      paintTeam(tile, position);
      write(find("strong", tile), name);
      write(find("span", tile), playerCount(players));
      tile.setAttribute("aria-pressed", String(team === own));
      tile.onclick = () => room.send({ type: "pick_team", team }, { team });
    },
  );
}

/**
 * @param {State} state
 * @param {boolean} picking
 */
function drawOwnTeam({ room: { teams }, team, game }, picking) {
  const [banner, own] = [find("#my-team"), teams.find((each) => each.team === team)];
  banner.hidden = !own || picking;
  paintTeam(banner, own?.position ?? 0);
  banner.classList.toggle("large", game.phase === "lobby");
  write(find("strong", banner), own?.name ?? "");
}
