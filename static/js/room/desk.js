// The host's desk: locking, the list of players, kicks, requests for a seat, and its dialogs.

import { drawList, find, say, write } from "../dom.js";
import { redrawing } from "../redraw.js";
import { fill, isolated } from "../text.js";
import { Dressing } from "./dressing.js";
import { NextGame } from "./next-game.js";
import { findPlayers, listNote } from "./players.js";
import { drawTeamFilter, drawTeamMenu } from "./team-menus.js";
import { TeamSetup } from "./team-setup.js";
import { toast } from "./toast.js";

/** @import { Command, Person, State } from "../frames.js" */
/** @import { Room } from "./room.js" */

const PLAYERS_LISTED = 50;

export class Desk {
  #room;
  #dialog = /** @type {HTMLDialogElement} */ (find("#players"));
  #search = /** @type {HTMLInputElement} */ (find("#player-search"));
  #team = /** @type {HTMLSelectElement} */ (find("#team-filter"));
  #lookups = 0;
  /** Claims that are granted but must wait, and the turn in which each was last tried. */
  #promised = new Map();
  #nextGame;
  #dressing;
  #teamSetup;

  /** @param {Room<any>} room */
  constructor(room) {
    this.#room = room;
    find("#lock").onclick = () => room.send({ type: "lock", locked: !room.state.room.locked });
    find("#show-players").onclick = () => this.#showPlayers(null);
    this.#search.oninput = this.#team.onchange = () => this.#listPlayers();
    document.querySelector("#add-table")?.addEventListener("submit", (event) => {
      event.preventDefault();
      const field = /** @type {HTMLInputElement} */ (find("#table-name"));
      this.#change({ type: "add_table", name: field.value });
      field.value = "";
    });
    this.#dressing = document.querySelector("#dressing") && new Dressing(room);
    this.#nextGame = document.querySelector("#next-game") && new NextGame(room);
    this.#teamSetup =
      document.querySelector("#team-setup") &&
      new TeamSetup(room, (team) => this.#showPlayers(team));
  }

  /** @param {State} state */
  show(state) {
    const { room, can_control, desk } = state;
    if (!can_control) this.#dialog.close();
    find("#pause").dataset.command = room.paused ? "resume" : "pause";
    write(find("#pause"), room.paused ? gettext("Resume") : gettext("Pause"));
    find("#lock").setAttribute("aria-pressed", String(room.locked));
    this.#drawKicked(desk?.kicked ?? []);
    this.#drawCohosts(desk?.cohosts ?? [], desk?.role === "host");
    this.#drawClaims(desk?.claims ?? []);
    this.#dressing?.show(state);
    this.#nextGame?.show(state);
    this.#teamSetup?.show(state);
  }

  /** @param {number | null} team */
  #showPlayers(team) {
    this.#search.value = "";
    drawTeamFilter(this.#room.state.room.teams, team);
    this.#dialog.showModal();
    this.#listPlayers();
  }

  async #listPlayers() {
    const lookup = ++this.#lookups;
    const page = await findPlayers(
      this.#room.code,
      this.#search.value,
      PLAYERS_LISTED,
      0,
      this.#team.value,
    );
    if (lookup !== this.#lookups) return;
    if (!page) return say(find("#player-count"), gettext("The list could not be loaded."));
    redrawing(() => {
      this.#drawPlayers(page.board);
      say(find("#player-count"), listNote(page.board.length, page.count));
    });
  }

  /** @param {Person[]} players */
  #drawPlayers(players) {
    drawList(
      find("#player-list"),
      players,
      "#player-row",
      (each) => each.player,
      (row, person) => {
        const { player, name } = person;
        write(find("bdi", row), name);
        drawTeamMenu(row, person, this.#room.state.room.teams, async (team) => {
          const reply = await this.#room.ask({ type: "move_player", player, team });
          if (reply.type === "error") say(find("#player-count"), reply.message);
          return reply.type === "ack";
        });
        const [appoint, kick] = row.querySelectorAll("button");
        const { you, desk } = this.#room.state;
        kick.ariaLabel = fill(gettext("Kick %(name)s"), { name });
        kick.hidden = player === you?.player;
        kick.onclick = () => this.#change({ type: "kick", player });
        appoint.ariaLabel = fill(gettext("Co-host: %(name)s"), { name });
        appoint.hidden =
          kick.hidden ||
          desk?.role !== "host" ||
          ("on_paper" in person && Boolean(person.on_paper));
        appoint.onclick = () =>
          confirm(gettext("A co-host sees the answers, and stops playing. Go on?")) &&
          this.#change({ type: "appoint", player, role: "cohost" });
      },
    );
  }

  /** @param {Person[]} kicked */
  #drawKicked(kicked) {
    drawList(
      find("#kicked-list"),
      kicked,
      "#kicked-row",
      (each) => each.player,
      (row, { player, name }) => {
        write(find("bdi", row), name);
        find("button", row).onclick = () => this.#change({ type: "unkick", player });
      },
    );
  }

  /**
   * @param {Person[]} cohosts
   * @param {boolean} isHost
   */
  #drawCohosts(cohosts, isHost) {
    find("#invite-cohost").hidden = !isHost;
    drawList(
      find("#cohost-list"),
      cohosts,
      "#cohost-row",
      (each) => each.player,
      (row, { player, name }) => {
        write(find("bdi", row), name);
        find("button", row).hidden = !isHost;
        find("button", row).onclick = () =>
          this.#change({ type: "appoint", player, role: "player" });
      },
    );
  }

  /** @param {Command} command */
  async #change(command) {
    const reply = await this.#room.ask(command);
    if (reply.type === "error") say(find("#player-count"), reply.message);
    else this.#listPlayers();
  }

  /** @param {{player: number, seat: string}[]} claims */
  #drawClaims(claims) {
    drawList(
      find("#claims"),
      claims,
      "#claim-row",
      (claim) => claim.player,
      (row, { player, seat }) => {
        const request = gettext(
          "Someone says they are %(name)s, and asks for that seat and score.",
        );
        const promise = gettext("%(name)s gets their seat back when this hand ends.");
        const isPromised = this.#promised.has(player);
        write(find("span", row), fill(isPromised ? promise : request, { name: isolated(seat) }));
        find("[value=yes]", row).hidden = isPromised;
        for (const button of row.querySelectorAll("button"))
          button.onclick = () => this.#answerClaim(player, button.value === "yes");
        if (isPromised && this.#promised.get(player) !== this.#room.state.game.turn)
          this.#answerClaim(player, true);
      },
    );
  }

  /**
   * @param {number} player
   * @param {boolean} granted
   */
  async #answerClaim(player, granted) {
    if (granted) this.#promised.set(player, this.#room.state.game.turn);
    const reply = await this.#room.ask({ type: "hand_over", player, granted });
    if (reply.type === "error" && reply.code === "wrong_phase") return this.#room.redraw();
    this.#promised.delete(player);
    if (reply.type === "error") toast(reply.message);
  }
}
