// Bringing chips to a seat, and what someone must do first if they cannot yet.

import { find, say, write } from "../dom.js";
import { toast } from "../room/toast.js";
import { fill, number } from "../text.js";
import { balanceSentence, fetchBalance } from "./balance.js";
import { hasBegun, ownSeat } from "./facts.js";
import { stakesOf } from "./stakes.js";

/** @import { Command } from "../frames.js" */
/** @import { Room } from "../room/room.js" */
/** @import { State } from "./frames.js" */

const ANY_SEAT = "any";

export class BuyIn {
  #room;
  #dialog = /** @type {HTMLDialogElement} */ (find("#buy-in"));
  #stake = /** @type {HTMLInputElement} */ (find("#stake"));
  #viewer = find("#poker").dataset.viewer;
  /** The seat that was wanted before the page went off to register, or to give a name. */
  #awaited = new URLSearchParams(location.search).get("seat") ?? sessionStorage.getItem("seat");
  #tapped = ANY_SEAT;

  /** @param {Room<State>} room */
  constructor(room) {
    this.#room = room;
    find("#rebuy").onclick = find("#rebuy-now").onclick = () => this.#rebuy();
    sessionStorage.removeItem("seat");
    find("#join").onsubmit = () => sessionStorage.setItem("seat", this.#tapped);
  }

  /** @param {State} state */
  show(state) {
    const { fromBalance } = stakesOf(state.room.settings);
    if (this.#viewer === "stranger" && !fromBalance) askForName();
    if (this.#awaited === null) return;
    const seat = freeSeat(state, Number(this.#awaited));
    const maySit = fromBalance ? this.#viewer === "account" : state.you;
    if (maySit && seat !== undefined && !ownSeat(state) && !hasBegun(state.game)) this.sit(seat);
    this.#awaited = null;
    history.replaceState(null, "", location.pathname);
  }

  /** @param {number} seat */
  sit(seat) {
    const settings = this.#room.state?.room.settings;
    if (!settings) return;
    const { fromBalance } = stakesOf(settings);
    if (fromBalance && this.#viewer !== "account") return offerAccount(seat);
    this.#tapped = String(seat);
    if (this.#viewer === "stranger") return document.getElementById("name")?.focus();
    if (!fromBalance) return this.#sitForFree(seat);
    const heading = fill(gettext("Take seat %(number)s"), { number: seat + 1 });
    const command = (/** @type {number} */ buy_in) => ({ type: "sit", seat, buy_in });
    this.#ask(heading, gettext("Sit down"), settings.buy_in, command);
  }

  /** @param {number} seat */
  async #sitForFree(seat) {
    const reply = await this.#room.send({ type: "sit", seat });
    if (reply.type === "error" && reply.code === "name_taken") askForName();
  }

  #rebuy() {
    const state = this.#room.state;
    if (!state) return;
    const lacking = state.room.settings.buy_in - (ownSeat(state)?.stack ?? 0);
    const { onRequest } = stakesOf(state.room.settings);
    const verb = onRequest && !state.can_control ? gettext("Ask the host") : gettext("Add chips");
    const command = (/** @type {number} */ amount) => ({ type: "rebuy", amount });
    this.#ask(gettext("Add chips"), verb, onRequest ? 1 : Math.max(1, lacking), command);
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
    // Or a second tap would buy in twice. A disabled button would lose the focus.
    if (find("#bring").ariaBusy === "true") return;
    find("#bring").ariaBusy = "true";
    const reply = await this.#room.ask(command);
    find("#bring").ariaBusy = "false";
    if (reply.type === "error" && reply.code !== "name_taken")
      return say(find("#buy-in-problem"), reply.message);
    this.#dialog.close();
    if (reply.type === "ack") this.#approveOwn(command);
    // The button that opened the dialog has done its job, and may be gone.
    if (reply.type === "ack") return find("#moves").focus({ preventScroll: true });
    toast(reply.message);
    askForName();
  }

  /** @param {Command} command */
  #approveOwn({ amount }) {
    const state = this.#room.state;
    if (state?.can_control && stakesOf(state.room.settings).onRequest)
      this.#room.send({ type: "approve_rebuy", player: state.you?.player, amount });
  }

  /** @param {number} least */
  async #showTerms(least) {
    const terms = fill(gettext("At least %(chips)s."), { chips: number(least) });
    const stakes = this.#room.state && stakesOf(this.#room.state.room.settings);
    const free = !stakes?.fromBalance;
    const gift = stakes?.onRequest
      ? gettext("They go into tonight’s ledger.")
      : gettext("Practice chips are free.");
    write(find("#buy-in-terms"), free ? `${terms} ${gift}` : terms);
    const balance = free ? null : await fetchBalance();
    if (balance === null) return;
    write(find("#buy-in-terms"), `${terms} ${balanceSentence(balance)}`);
    find("#top-up").hidden = balance >= least;
  }
}

/**
 * The wanted seat if it can still be had, or else an empty one, or else a computer's.
 * @param {State} state
 * @param {number} wanted
 */
function freeSeat({ game, room }, wanted) {
  const holder = (/** @type {number} */ number) => game.seats.find(({ seat }) => seat === number);
  const numbers = [...Array(room.settings.seats).keys()];
  const free = numbers.filter((number) => holder(number)?.computer ?? true);
  return free.includes(wanted) ? wanted : (free.find((number) => !holder(number)) ?? free[0]);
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
