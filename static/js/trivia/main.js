import { find, say, write } from "../dom.js";
import { Room } from "../room/room.js";
import { SettingsForm } from "../room/settings-form.js";
import { number } from "../text.js";
import { drawBoard, drawPodium, showsRanks } from "./board.js";
import { ownClock } from "./clock.js";
import { QuestionPanel } from "./question.js";
import { drawStandings } from "./standings.js";
import * as words from "./words.js";

/** @import { State } from "./frames.js" */
/** @import { Scoresheet } from "./scoresheet.js" */

/** @type {Room<State>} */
const room = new Room(draw);
const settingsForm = new SettingsForm(room);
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
  find("#room").dataset.phase = game.phase;
  find("#lobby").hidden = game.phase !== "lobby";
  write(find("#headline"), words.headline(state));
  say(find("#quiz-title"), betweenRounds && game.quiz?.title);
  write(find("#subline"), words.subline(state, settingsForm));
  say(find("#note"), words.note(game.note));
  say(find("#voided"), words.voided(game));

  drawOwnStanding(state);
  questionPanel.show(state);
  drawBoard(state);
  drawStandings(state);
  drawPodium(state);
  drawPace(state, betweenRounds);
  drawSettings(state, betweenRounds);
  const { seconds, deadline } = ownClock(state);
  room.showCountdown(seconds, deadline);
  room.announce(words.announcement(state));
}

/** @param {State} state */
function drawOwnStanding({ game, you, can_control }) {
  hasPlayed ||= Boolean(you);
  const left = hasPlayed && !you;
  find("#left").hidden = !left;
  // A host who only presents is the projector, whose tiles must stay bright.
  find("#room").classList.toggle("onlooker", left || (!you && !can_control));
  write(find("#my-score"), you ? number(you.score) : "");
  say(find("#my-rank"), you && showsRanks(game) && `#${you.rank}`);
}

/**
 * @param {State} state
 * @param {boolean} betweenRounds
 */
function drawPace({ game, room: { settings }, can_control }, betweenRounds) {
  say(find("#start"), betweenRounds && room.may("start") && words.startLabel(game));
  say(find("#advance"), !betweenRounds && can_control && words.advanceLabel(game));
  find("#advance").classList.toggle(
    "primary",
    game.phase !== "question" && !settings.style.reveal_seconds,
  );
  const { number = 0, of = 0, correct = null } = game.question ?? {};
  const played = correct ? number : number - 1;
  find("#finish").hidden = !can_control || played < 1 || played === of;
  find("#open-void").hidden = game.phase === "lobby";
  find("#stop").hidden = !can_control || game.phase === "lobby";
  find("#stop").dataset.confirm = betweenRounds
    ? ""
    : gettext("End this round? It will not count.");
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
  find("#shuffling").hidden = settings.quiz === null || !state.can_control;
  const chips = words.settings(state, settingsForm).map((text) => {
    const chip = document.createElement("li");
    chip.textContent = text;
    return chip;
  });
  find("#settings-summary").replaceChildren(...chips);
}
