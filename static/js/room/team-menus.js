// The menus of teams in the host's list of players: one narrows it, and one a row moves a player.

import { find } from "../dom.js";
import { fill, isolated } from "../text.js";

/** @import { Person, Team } from "../frames.js" */

/**
 * @param {Team[]} teams
 * @param {number | null} chosen
 */
export function drawTeamFilter(teams, chosen) {
  find("#team-filtering").hidden = !teams.length;
  const menu = /** @type {HTMLSelectElement} */ (find("#team-filter"));
  menu.replaceChildren(new Option(gettext("All teams"), ""), ...options(teams));
  menu.value = String(chosen ?? "");
}

/**
 * @param {HTMLElement} row
 * @param {Person & {team?: number | null}} person
 * @param {Team[]} teams
 * @param {(team: number) => Promise<boolean>} move
 */
export function drawTeamMenu(row, { name, team = null }, teams, move) {
  const menu = /** @type {HTMLSelectElement} */ (find("select", row));
  const none = new Option(gettext("No team"), "");
  none.disabled = true;
  menu.hidden = !teams.length;
  menu.ariaLabel = fill(gettext("Team of %(name)s"), { name: isolated(name) });
  menu.replaceChildren(...(team === null ? [none] : []), ...options(teams));
  menu.value = String(team ?? "");
  menu.onchange = async () => {
    const wanted = Number(menu.value);
    if (await move(wanted)) team = wanted;
    else menu.value = String(team ?? "");
  };
}

/** @param {Team[]} teams */
const options = (teams) => teams.map(({ team, name }) => new Option(name, String(team)));
