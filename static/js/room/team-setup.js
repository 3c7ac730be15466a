// The host's dialog for teams: how they are made, how many there are, and what they are called.

import { drawList, find, say, write } from "../dom.js";
import { fill, number, playerCount } from "../text.js";
import { paintTeam } from "./team-colours.js";

/** @import { Command, State, Team } from "../frames.js" */
/** @import { Room } from "./room.js" */

const PLAYERS_IN_A_SUGGESTED_TEAM = 5;
const MOST_TEAMS_SUGGESTED = 8;

export class TeamSetup {
  #room;
  #listPlayers;
  #dialog = /** @type {HTMLDialogElement} */ (find("#team-setup"));
  #count = /** @type {HTMLSelectElement} */ (find("#team-count"));
  #modes = [...find("#team-modes").querySelectorAll("button")];

  /**
   * @param {Room<any>} room
   * @param {(team: number) => void} listPlayers
   */
  constructor(room, listPlayers) {
    this.#room = room;
    this.#listPlayers = listPlayers;
    find("#show-teams").onclick = () => {
      say(find("#team-problem"), null);
      this.#dialog.showModal();
    };
    for (const button of this.#modes) button.onclick = () => this.#choose(button.value);
    find("#deal-again").onclick = () => this.#send({ type: "teams", mode: "dealt" });
    this.#count.onchange = () =>
      this.#send({ type: "teams", mode: modeOf(room.state), count: Number(this.#count.value) });
  }

  /** @param {State} state */
  show(state) {
    if (!state.can_control) return this.#dialog.close();
    const { teams } = state.room;
    const [mode, inLobby] = [modeOf(state), state.game.phase === "lobby"];
    find("#team-making").hidden = !inLobby;
    find("#teams-fixed").hidden = inLobby;
    for (const button of this.#modes) {
      button.setAttribute("aria-pressed", String(button.value === mode));
    }
    find("#tables-hint").hidden = mode !== "tables";
    find("#team-counting").hidden = !teams.length;
    find("#deal-again").hidden = mode !== "dealt";
    keepInStep(this.#count, String(teams.length));
    say(find("#team-note"), teams.length > 0 && note(state));
    drawList(
      find("#team-list"),
      teams,
      "#team-row",
      ({ team }) => team,
      (row, team, index) => this.#drawTeam(row, team, index),
    );
  }

  /**
   * @param {HTMLElement} row
   * @param {Team} team
   * @param {number} index
   */
  #drawTeam(row, { team, name, position, players }, index) {
    paintTeam(row, position);
    const input = /** @type {HTMLInputElement} */ (find("input", row));
    input.ariaLabel = fill(gettext("Name of team %(number)s"), { number: index + 1 });
    keepInStep(input, name);
    input.onchange = async () => {
      const reply = await this.#send({ type: "rename_team", team, name: input.value });
      input.ariaInvalid = String(reply.type === "error");
    };
    write(find("button", row), playerCount(players));
    find("button", row).onclick = () => this.#listPlayers(team);
  }

  /** @param {string} mode */
  #choose(mode) {
    const { teams, players } = this.#room.state.room;
    const suggested = Math.round(players / PLAYERS_IN_A_SUGGESTED_TEAM);
    const count = teams.length || Math.min(Math.max(suggested, 2), MOST_TEAMS_SUGGESTED);
    if (mode !== modeOf(this.#room.state)) this.#send({ type: "teams", mode, count });
  }

  /** @param {Command} command */
  async #send(command) {
    const reply = await this.#room.ask(command);
    say(find("#team-problem"), reply.type === "error" && reply.message);
    return reply;
  }
}

/** @param {State} state */
const modeOf = ({ room }) => room.teaming ?? "off";

/**
 * Only news overwrites a field, so that frames leave alone what is being typed in it.
 * @param {HTMLInputElement | HTMLSelectElement} field
 * @param {string} value
 */
function keepInStep(field, value) {
  if (field.dataset.shown !== value) field.value = field.dataset.shown = value;
}

/** @param {State} state */
function note({ room }) {
  const count = room.teams.reduce((rest, team) => rest - team.players, room.players);
  if (!count) return gettext("A team scores its players' average. Open a team to move someone.");
  const waiting = ngettext(
    "%(count)s player has not picked yet, and will be dealt in at the start.",
    "%(count)s players have not picked yet, and will be dealt in at the start.",
    count,
  );
  return fill(waiting, { count: number(count) });
}
