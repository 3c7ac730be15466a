import { find, say, write } from "../dom.js";
import { Room } from "../room/room.js";
import { SettingsForm } from "../room/settings-form.js";
import { Tail } from "../tail.js";
import { fill } from "../text.js";
import { Bets } from "./bets.js";
import { BuyIn } from "./buy-in.js";
import { commentary } from "./commentary.js";
import { EarlyMoves } from "./early-moves.js";
import { hasBegun, inHand, mayDealToFewer, ownOptions, ownSeat, secondsIn } from "./facts.js";
import { drawLog, latestStep } from "./log.js";
import { OwnSeat } from "./own-seat.js";
import { drawRebuys } from "./rebuys.js";
import { RunOut } from "./run-out.js";
import { drawStandings } from "./standings.js";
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
const earlyMoves = new EarlyMoves(room);
const runOut = new RunOut(() => room.redraw());
const logTail = new Tail(find("#log"));

find("#restart").dataset.confirm = gettext(
  "Stand everyone up? A hand in progress goes straight to its showdown, and you fold if you are in it.",
);
find("#leave").dataset.confirm = gettext(
  "Leave this table? While your chips are in play, the table checks or folds for you.",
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

/** @param {State} whole */
function draw(whole) {
  const state = runOut.soFar(whole);
  const { game } = state;
  const { settings } = state.room;
  find("#computers-field").hidden = !stakesOf(settings).hasComputers;
  for (const field of find("#settings").querySelectorAll("[data-tournament]"))
    field.toggleAttribute(
      "hidden",
      field.matches("[data-tournament=true]") !== Boolean(game.level),
    );
  find("#chips-return").hidden = find("#own-chips").hidden = !stakesOf(settings).fromBalance;
  find("[data-command=resume]").hidden = !room.may("resume");
  write(find("#headline"), words.headline(state));
  write(find("#stakes"), words.stakes(state));

  drawTable(state, (number) => buyIn.sit(number));
  drawStandings(state, () => room.now());
  drawRebuys(room, state);
  logTail.keep(() => drawLog(find("#log"), game.hand));
  say(find("#latest"), inHand(game) && !ownOptions(state) && game.hand && latestStep(game.hand));
  drawInvitation(state);
  seat.show(state);
  drawStart(state);
  find("#moves").classList.toggle("dealt-in", inHand(game) && Boolean(state.you?.cards.length));
  bets.show(state);
  earlyMoves.show(state);
  room.callFor(Boolean(ownOptions(state)));
  buyIn.show(state);
  settingsForm.show(settings, state.can_control && !inHand(game) && !hasBegun(game));
  room.showCountdown(secondsIn(state), game.deadline);

  // After a hand the headline holds its result.
  const advice = seat.advice || (game.phase === "settled" ? words.missing(state) : "");
  say(find("#advice"), advice);
  room.announceNew([...commentary(state), [advice, advice]]);
}

/** @param {State} state */
function drawInvitation(state) {
  const { game, room, can_control } = state;
  const lacking = !inHand(game) && !hasBegun(game) && game.seats.length < room.settings.min_players;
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
  const isOver = game.places.some(({ place }) => place === 1);
  const isPlayers = seated?.status === "waiting" && room.may("start");
  const mayStart = !inHand(game) && !isOver && (state.can_control || isPlayers);
  find("#again").hidden = !(game.phase === "finished" && state.can_control);
  const count = game.ready;
  const fewer = ngettext("Deal to %(count)s player", "Deal to %(count)s players", count);
  say(find("#deal-to-fewer"), mayDealToFewer(state) && fill(fewer, { count }));
  say(find("#start"), mayStart && !mayDealToFewer(state) && words.dealing(state));
  // A host who cannot play has something of their own to see to first.
  for (const button of [find("#start"), find("#deal-to-fewer")]) {
    button.classList.toggle("primary", !seated || seated.status === "waiting");
  }
  find("#start").toggleAttribute("disabled", Boolean(words.missing(state)));
}
