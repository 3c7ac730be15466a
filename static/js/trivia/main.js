import { find, say, write } from "../dom.js";
import { joinInPlace } from "../room/joining.js";
import { Room } from "../room/room.js";
import { SettingsForm } from "../room/settings-form.js";
import { number } from "../text.js";
import { drawBoard, showsRank } from "./board.js";
import { ownClock } from "./clock.js";
import { commentary } from "./commentary.js";
import { drawInvitation } from "./invitation.js";
import { drawPace } from "./pace.js";
import { drawPodium, roundSteps } from "./podium.js";
import { QuestionPanel } from "./question.js";
import { drawStandings } from "./standings.js";
import * as words from "./words.js";

/** @import { State } from "./frames.js" */
/** @import { Scoresheet } from "./scoresheet.js" */

/** @type {Room<State>} */
const room = new Room(draw, [".presenting #advance", "#headline"]);
const settingsForm = new SettingsForm(room);
joinInPlace(room);
const questionPanel = new QuestionPanel(room);
let hasPlayed = false;
/** Only a host's phone downloads it. @type {Promise<Scoresheet> | undefined} */
let scoresheet;

find("#open-void").onclick = () => openScoresheet("void-dialog");
find("#open-scores").onclick = () => openScoresheet("score-dialog");
find("#finish").onclick = () => {
  const turn = room.state?.game.turn;
  if (confirm(gettext("Finish now? Only the questions already revealed will count.")))
    room.send({ type: "finish", turn });
};

/** @param {"void-dialog" | "score-dialog"} dialog */
async function openScoresheet(dialog) {
  scoresheet ??= import("./scoresheet.js").then(({ Scoresheet }) => new Scoresheet(room));
  (await scoresheet).open(dialog);
}

/** @param {State} state */
function draw(state) {
  const { game } = state;
  const betweenRounds = game.phase === "lobby" || game.phase === "finished";
  find("#lobby").hidden = game.phase !== "lobby";
  write(find("#headline"), words.headline(state));
  say(find("#quiz-title"), betweenRounds && game.quiz?.title);
  write(find("#subline"), words.subline(state, settingsForm));
  say(find("#note"), words.note(game.note));
  say(find("#voided"), words.voided(game));

  if (game.counted) offerReport();
  else find("#result-link").hidden = true;
  drawInvitation(state);
  drawOwnStanding(state);
  questionPanel.show(state);
  drawBoard(state);
  drawStandings(state);
  drawPodium(roundSteps(state));
  say(find("#overall"), words.overall(state));
  drawPace(state, room.may("start"));
  drawSettings(state, betweenRounds);
  const { seconds, deadline } = ownClock(state);
  room.showCountdown(seconds, deadline);
  room.announceNew(commentary(state));
}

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
  write(find("#my-score"), you ? number(you.score) : "");
  say(find("#my-rank"), you && showsRank(game, you) && `#${you.rank}`);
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
  find("#reading-aloud").hidden = settings.style.reveal_seconds !== null;
  find("#remoteness").hidden = find("#shuffling").hidden =
    settings.quiz === null || !state.can_control;
  const chips = words.settings(state, settingsForm).map((text) => {
    const chip = document.createElement("li");
    chip.textContent = text;
    return chip;
  });
  find("#settings-summary").replaceChildren(...chips);
}
