import { find, say, write } from "../dom.js";
import { Room } from "../room/room.js";
import { SettingsForm } from "../room/settings-form.js";
import { Bets } from "./bets.js";
import { BuyIn } from "./buy-in.js";
import { holdsCards, inHand, ownSeat, secondsIn } from "./facts.js";
import { drawLog, stepSentence } from "./log.js";
import { drawTable } from "./table.js";
import * as words from "./words.js";

/** @import { State } from "./frames.js" */

/** @type {Room<State>} */
const room = new Room(draw);
const settingsForm = new SettingsForm(room);
const bets = new Bets(room);
const buyIn = new BuyIn(room);

find("[data-command=restart]").dataset.confirm = gettext(
  "Stand everyone up? A hand in progress goes straight to its showdown, and you fold if you are in it.",
);
document
  .querySelector("[data-command=close]")
  ?.setAttribute(
    "data-confirm",
    gettext(
      "Close this table for good? A hand in progress goes straight to its showdown, and you fold if you are in it.",
    ),
  );

/** @param {State} state */
function draw(state) {
  const { game } = state;
  const { settings } = state.room;
  find("#room").dataset.phase = game.phase;
  find("#lobby").hidden = inHand(game) || game.seats.length === settings.seats;
  find("#computers-field").hidden = !settings.practice;
  find("[data-command=resume]").hidden = !room.may("resume");
  write(find("#headline"), words.headline(state));
  write(find("#stakes"), words.stakes(settings));

  drawTable(state, (seat) => buyIn.sit(seat));
  drawLog(find("#log"), game.hand);
  drawOwnSeat(state);
  drawStart(state);
  bets.show(state);
  buyIn.show(state);
  settingsForm.show(settings, state.can_control && !inHand(game));
  room.showCountdown(secondsIn(state));
  const last = game.hand?.log.at(-1);
  const news = game.hand && last ? `${stepSentence(game.hand, last)}. ` : "";
  room.announce(news + words.headline(state));
}

/** @param {State} state */
function drawOwnSeat(state) {
  const seat = ownSeat(state);
  const sittingOut = Boolean(state.you?.sitting_out);
  find("#own-seat").hidden = !seat;
  find("#sit-out").hidden = sittingOut;
  find("#stand").hidden = Boolean(seat?.leaving);
  find("#rebuy").toggleAttribute("disabled", holdsCards(seat) || seat?.status === "folded");
  find("#rebuy-now").hidden = seat?.status !== "short";
  const back = seat?.leaving ? gettext("Stay at the table") : sittingOut && gettext("I'm back");
  say(find("#sit-in"), back);
}

/** @param {State} state */
function drawStart(state) {
  const mayStart = !inHand(state.game) && (state.can_control || Boolean(ownSeat(state)));
  const missing = words.missing(state);
  const label = state.game.hand ? gettext("Deal again") : gettext("Deal");
  say(find("#start"), mayStart && (missing || label));
  find("#start").toggleAttribute("disabled", Boolean(missing));
}
