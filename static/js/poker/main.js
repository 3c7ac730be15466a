import { find, say, write } from "../dom.js";
import { Room } from "../room/room.js";
import { SettingsForm } from "../room/settings-form.js";
import { Tail } from "../tail.js";
import { fill } from "../text.js";
import { Bets } from "./bets.js";
import { BuyIn } from "./buy-in.js";
import { commentary } from "./commentary.js";
import { inHand, mayDealToFewer, ownOptions, ownSeat, secondsIn } from "./facts.js";
import { drawLog, latestStep } from "./log.js";
import { OwnSeat } from "./own-seat.js";
import { stakesOf } from "./stakes.js";
import { drawTable } from "./table.js";
import * as words from "./words.js";

/** @import { State } from "./frames.js" */

/** @type {Room<State>} */
const room = new Room(draw, ["#moves"]);
const settingsForm = new SettingsForm(room);
const bets = new Bets(room);
const buyIn = new BuyIn(room);
const seat = new OwnSeat(room);
const logTail = new Tail(find("#log"));

find("#restart").dataset.confirm = gettext(
  "Stand everyone up? A hand in progress goes straight to its showdown, and you fold if you are in it.",
);
find("#leave").dataset.confirm = gettext(
  "Leave this table? If you are in a hand, the table checks or folds for you, and you cash out when it ends.",
);
document
  .querySelector("[data-command=close]")
  ?.setAttribute(
    "data-confirm",
    gettext(
      "Close this table for good? A hand in progress goes straight to its showdown, and you fold if you are in it.",
    ),
  );

find("#deal-to-fewer").onclick = async () => {
  const settings = { min_players: room.state?.game.ready };
  const reply = await room.send({ type: "configure", settings });
  if (reply.type === "ack") room.send({ type: "start" });
};

find("#invite").onclick = () => {
  find("#invite").ariaPressed = String(find("#invite").ariaPressed !== "true");
  room.redraw();
  find("#lobby").scrollIntoView({ block: "nearest" });
};

/** @param {State} state */
function draw(state) {
  const { game } = state;
  const { settings } = state.room;
  find("#computers-field").hidden = !stakesOf(settings).hasComputers;
  find("#chips-return").hidden = !stakesOf(settings).fromBalance;
  find("[data-command=resume]").hidden = !room.may("resume");
  write(find("#headline"), words.headline(state));
  write(find("#stakes"), words.stakes(settings));

  drawTable(state, (number) => buyIn.sit(number));
  logTail.keep(() => drawLog(find("#log"), game.hand));
  say(find("#latest"), inHand(game) && !ownOptions(state) && game.hand && latestStep(game.hand));
  drawInvitation(state);
  seat.show(state);
  drawStart(state);
  find("#moves").classList.toggle("dealt-in", inHand(game) && Boolean(state.you?.cards.length));
  bets.show(state);
  room.callFor(Boolean(ownOptions(state)));
  buyIn.show(state);
  settingsForm.show(settings, state.can_control && !inHand(game));
  room.showCountdown(secondsIn(state));

  // After a hand the headline holds its result.
  const advice = seat.advice || (game.phase === "settled" ? words.missing(state) : "");
  say(find("#advice"), advice);
  room.announceNew([...commentary(state), [advice, advice]]);
}

/** @param {State} state */
function drawInvitation(state) {
  const { game, room, can_control } = state;
  const lacking = !inHand(game) && game.seats.length < room.settings.min_players;
  const gathering = lacking || (!game.hand && game.seats.length < room.settings.seats);
  const asked = Boolean(ownSeat(state)) && find("#invite").ariaPressed === "true";
  find("#lobby").hidden = !gathering && !asked;
  find("#invite").hidden = gathering;
  // Until enough have come, a host needs the code more than the table.
  const hosting = can_control && Boolean(ownSeat(state));
  find("#lobby").classList.toggle("first", hosting && lacking && !game.hand);
}

/** @param {State} state */
function drawStart(state) {
  const { game } = state;
  const seated = ownSeat(state);
  const mayStart = !inHand(game) && (state.can_control || seated?.status === "waiting");
  const label = game.hand ? gettext("Deal the next hand") : gettext("Deal");
  const count = game.ready;
  const fewer = ngettext("Deal to %(count)s player", "Deal to %(count)s players", count);
  say(find("#deal-to-fewer"), mayDealToFewer(state) && fill(fewer, { count }));
  say(find("#start"), mayStart && !mayDealToFewer(state) && label);
  // A host who cannot play has something of their own to see to first.
  for (const button of [find("#start"), find("#deal-to-fewer")]) {
    button.classList.toggle("primary", !seated || seated.status === "waiting");
  }
  find("#start").toggleAttribute("disabled", Boolean(words.missing(state)));
}
