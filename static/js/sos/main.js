import { find, say, write } from "../dom.js";
import { joinInPlace } from "../room/joining.js";
import { Room } from "../room/room.js";
import { SettingsForm } from "../room/settings-form.js";
import { commentary } from "./commentary.js";
import { GridInput } from "./input.js";
import { drawTable } from "./table.js";
import * as words from "./words.js";

/** @import { State } from "./frames.js" */

/** @type {Room<State>} */
const room = new Room(draw, ['#grid [tabindex="0"]', "#headline"]);
const settingsForm = new SettingsForm(room);
joinInPlace(room);
const input = new GridInput((move) =>
  room.send({ type: "place", turn: room.state?.game.turn, ...move }),
);
let lastPhase = "";

/** @param {State} state */
function draw(state) {
  const { game, you } = state;
  const { settings, paused, seeking } = state.room;
  const playing = game.phase === "playing" && game.board.some((row) => row.player === you?.player);
  const begins = playing && ["lobby", "finished"].includes(lastPhase);
  lastPhase = game.phase;
  find(".sos").classList.toggle("paused", paused);
  find("#lobby").hidden = seeking || (game.phase !== "lobby" && !hasFreeSeat(state));
  find("#spelling").hidden = !seeking;
  find(".sos .headline").hidden = seeking;
  find("#table").hidden = game.phase === "lobby";
  find("#letters").hidden = find("#resign").hidden = !playing;
  find("#idle").hidden = !you?.idle;
  write(find("#headline"), words.headline(state));
  write(find("#subline"), words.subline(state));
  write(find("#goal"), words.goal(settings));

  drawTable(game, !paused && game.to_move === you?.player);
  input.keepReachable();
  room.callFor(game.to_move === you?.player);
  find("#restart").dataset.confirm =
    playing && !game.configurable
      ? gettext("Start again? You lose this game.")
      : gettext("Start again?");
  drawWhatNext(state);
  settingsForm.show(settings, game.configurable && room.may("configure"));
  room.showCountdown(settings.seconds);
  room.announceNew(commentary(state));
  // The clock is running, and the player may have scrolled down to the settings while waiting.
  if (begins && !find("#chat").contains(document.activeElement)) scrollTo(0, 0);
}

/** @param {State} state */
const hasFreeSeat = ({ game }) => game.next_pair.length < 2 && game.board.some((row) => row.left);

/** @param {State} state */
function drawWhatNext({ game, you, can_control, room: { public: listed } }) {
  const finished = game.phase === "finished";
  const mayStart = can_control || game.next_pair.some((player) => player === you?.player);
  const sameTwo = game.board.every((row) => game.next_pair.includes(row.player));
  const label = sameTwo ? gettext("Rematch") : gettext("Start a new game");
  say(find("#start"), finished && game.next_pair.length === 2 && mayStart && label);
  // Only a quick match has this form.
  const deserted = finished && you && game.next_pair.length < 2;
  document.querySelector("#seek-again")?.toggleAttribute("hidden", !deserted);
  // A private room's replays are not for onlookers.
  const mayReplay = Boolean(you) || can_control || listed;
  find("#replay").hidden = !finished || !mayReplay;
  // The opponent's rematch may sweep the finished screen away before it has been read.
  find("#last-game").hidden = finished || game.replay === null || !mayReplay;
  for (const link of [find("#replay"), find("#last-game")]) {
    link.setAttribute("href", `/r/${room.code}/replay/${game.replay}`);
  }
}
