// Bringing chips to a seat, and what someone must do first if they cannot yet.

import { find, say, write } from "../dom.js";
import { fill, number } from "../text.js";
import { ownSeat } from "./facts.js";

/** @import { Command } from "../frames.js" */
/** @import { Room } from "../room/room.js" */
/** @import { State } from "./frames.js" */

export class BuyIn {
  #room;
  #dialog = /** @type {HTMLDialogElement} */ (find("#buy-in"));
  #stake = /** @type {HTMLInputElement} */ (find("#stake"));
  #viewer = find("#poker").dataset.viewer;
  /** The seat that was tapped before registering. */
  #awaited = new URLSearchParams(location.search).get("seat");

  /** @param {Room<State>} room */
  constructor(room) {
    this.#room = room;
    find("#rebuy").onclick = find("#rebuy-now").onclick = () => this.#rebuy();
  }

  /** @param {State} state */
  show(state) {
    if (this.#viewer === "stranger" && state.room.settings.practice) askForName();
    if (this.#awaited === null) return;
    if (!ownSeat(state) && this.#viewer === "account") this.sit(Number(this.#awaited) || 0);
    this.#awaited = null;
    history.replaceState(null, "", location.pathname);
  }

  /** @param {number} seat */
  sit(seat) {
    const settings = this.#room.state?.room.settings;
    if (!settings) return;
    if (!settings.practice && this.#viewer !== "account") return offerAccount(seat);
    if (this.#viewer === "stranger") return document.getElementById("name")?.focus();
    const heading = fill(gettext("Take seat %(number)s"), { number: seat + 1 });
    const command = (/** @type {number} */ buy_in) => ({ type: "sit", seat, buy_in });
    this.#ask(heading, gettext("Sit down"), settings.buy_in, command);
  }

  #rebuy() {
    const state = this.#room.state;
    if (!state) return;
    const least = Math.max(1, state.room.settings.buy_in - (ownSeat(state)?.stack ?? 0));
    const command = (/** @type {number} */ amount) => ({ type: "rebuy", amount });
    this.#ask(gettext("Rebuy"), gettext("Add chips"), least, command);
  }

  /**
   * @param {string} heading
   * @param {string} verb
   * @param {number} least
   * @param {(chips: number) => Command} command
   */
  #ask(heading, verb, least, command) {
    write(find("#buy-in-heading"), heading);
    write(find("#bring"), verb);
    say(find("#buy-in-problem"), null);
    this.#stake.min = String(least);
    this.#stake.valueAsNumber = least > 1 ? least : (this.#room.state?.room.settings.buy_in ?? 1);
    find("form", this.#dialog).onsubmit = (event) => {
      if (event.submitter?.getAttribute("formmethod") === "dialog") return;
      event.preventDefault();
      this.#bring(command(this.#stake.valueAsNumber));
    };
    this.#dialog.showModal();
    this.#showTerms(least);
  }

  /** @param {Command} command */
  async #bring(command) {
    // Or a second tap would buy in twice.
    find("#bring").toggleAttribute("disabled", true);
    const reply = await this.#room.send(command);
    find("#bring").toggleAttribute("disabled", false);
    if (reply.type === "error" && reply.code !== "name_taken")
      return say(find("#buy-in-problem"), reply.message);
    this.#dialog.close();
    if (reply.type === "error") askForName();
  }

  /** @param {number} least */
  async #showTerms(least) {
    const terms = fill(gettext("At least %(chips)s."), { chips: number(least) });
    const free = this.#room.state?.room.settings.practice;
    const gift = gettext("Practice chips are free.");
    write(find("#buy-in-terms"), free ? `${terms} ${gift}` : terms);
    const reply = free ? null : await fetch("/api/v1/me").catch(() => null);
    if (!reply?.ok) return;
    const { balance } = await reply.json();
    const own = fill(gettext("Your balance is %(chips)s."), { chips: number(balance) });
    write(find("#buy-in-terms"), `${terms} ${own}`);
    find("#top-up").hidden = balance >= least;
  }
}

const askForName = () => find("#room").classList.add("asks-name");

/** @param {number} seat */
function offerAccount(seat) {
  const dialog = /** @type {HTMLDialogElement} */ (find("#get-an-account"));
  for (const link of dialog.querySelectorAll("a")) {
    link.search = String(new URLSearchParams({ next: `${location.pathname}?seat=${seat}` }));
  }
  dialog.showModal();
}
