import { find, say, write } from "../dom.js";
import { reload } from "../room/exits.js";
import { joinInPlace } from "../room/joining.js";
import { Room } from "../room/room.js";
import { SettingsForm } from "../room/settings-form.js";
import { number } from "../text.js";
import { drawBoard, showsRank } from "./board.js";
import { ownClock } from "./clock.js";
import { commentary } from "./commentary.js";
import { drawInvitation } from "./invitation.js";
import { drawTable, drawTitleCard } from "./night.js";
import { drawPace } from "./pace.js";
import { drawPodium } from "../podium.js";
import { podiumSteps } from "./podium.js";
import { QuestionPanel } from "./question.js";
import { drawStandings } from "./standings.js";
import * as words from "./words.js";

/** @import { State } from "./frames.js" */
/** @import { Host } from "./host.js" */

/** @type {Room<State>} */
const room = new Room(draw, [".presenting #advance", "#headline"]);
const settingsForm = new SettingsForm(room);
joinInPlace(room);
const questionPanel = new QuestionPanel(room);
let hasPlayed = false;
/** Only whoever runs the room downloads it. @type {Host | undefined} */
let host;
let wantsHost = false;

/** @param {State} state */
function drawForHost(state) {
  host?.show(state);
  if (!state.can_control || wantsHost) return;
  wantsHost = true;
  import("./host.js").then(({ Host }) => {
    host = new Host(room);
    find("#game-controls").hidden = false;
    room.redraw();
  }, reload);
}

/** @param {State} state */
function draw(state) {
  const { game } = state;
  const betweenRounds = game.phase === "lobby" || game.phase === "finished";
  find("#lobby").hidden = game.phase !== "lobby";
  find("#room").classList.toggle("in-suspense", Boolean(game.table?.hides));
  write(find("#headline"), words.headline(state));
  say(find("#quiz-title"), betweenRounds && game.quiz?.title);
  write(find("#subline"), words.subline(state, settingsForm));
  say(find("#note"), words.note(game.note));
  find("#rehearsal").hidden = !state.room.settings.rehearsal;
  say(find("#voided"), words.voided(game));

  if (game.counted && !state.room.settings.rehearsal) offerReport();
  if (!game.counted || !isKept(state)) find("#result-link").hidden = true;
  drawInvitation(state);
  drawOwnStanding(state);
  questionPanel.show(state);
  drawBoard(state);
  drawStandings(state);
  drawPodium(podiumSteps(state));
  drawTitleCard(state);
  drawJoker(state);
  drawTable(state, game.phase !== "question");
  drawForHost(state);
  say(find("#overall"), words.overall(state));
  drawPace(state, room.may("start"));
  drawSettings(state, betweenRounds);
  const { seconds, deadline } = ownClock(state);
  room.showCountdown(seconds, deadline);
  room.announceNew(commentary(state));
}

/** @param {State} state */
function drawJoker({ game, you }) {
  find("#joker").hidden = game.phase !== "intro" || you?.joker !== "unplayed";
  find("#joker").onclick = () =>
    confirm(gettext("Play your joker on this round? You have only one.")) &&
    room.send({ type: "joker", turn: game.turn });
  find("#my-joker").hidden = you?.joker !== "played";
}

/** Whether players have a result page to go to. @param {State} state */
const isKept = ({ room: { settings } }) => settings.scores === "all" && !settings.rehearsal;

function offerReport() {
  for (const link of document.querySelectorAll("[data-needs-report]"))
    link.removeAttribute("hidden");
}

/** @param {State} state */
function drawOwnStanding({ game, you, can_control }) {
  hasPlayed ||= Boolean(you);
  const left = hasPlayed && !you;
  find("#left").hidden = !left;
  // A host who only presents is the projector, whose tiles must stay bright.
  find("#room").classList.toggle("onlooker", left || (!you && !can_control));
  find("#room").classList.toggle("presenting", can_control && !you);
  const isANight = game.round_number > 1;
  const [score = 0, rank] = isANight ? [you?.total, you?.total_rank] : [you?.score, you?.rank];
  write(find("#my-score"), you ? number(score) : "");
  say(find("#my-rank"), you && Boolean(rank) && (isANight || showsRank(game, you)) && `#${rank}`);
}

/**
 * @param {State} state
 * @param {boolean} betweenRounds
 */
function drawSettings(state, betweenRounds) {
  const { settings } = state.room;
  const shuffle = settings.shuffle ?? state.game.quiz?.shuffle ?? false;
  settingsForm.show({ ...settings, shuffle }, betweenRounds && room.may("configure"));
  for (const field of document.querySelectorAll("[data-for-bank]"))
    field.toggleAttribute("hidden", settings.quiz !== null);
  for (const field of document.querySelectorAll("[data-for-hosted]"))
    field.toggleAttribute("hidden", settings.style.reveal_seconds !== null);
  find("#remoteness").hidden = find("#shuffling").hidden =
    settings.quiz === null || !state.can_control;
  const chips = words.settings(state, settingsForm).map((text) => {
    const chip = document.createElement("li");
    chip.textContent = text;
    return chip;
  });
  find("#settings-summary").replaceChildren(...chips);
}
