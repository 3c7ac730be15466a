// The question, and the pad on which its kind is answered.

import { find, write } from "../dom.js";
import { ClipPlayer } from "../questions/clip.js";
import { drawPad, KINDS } from "../questions/registry.js";
import { Appeals } from "./appeals.js";
import { ownClock } from "./clock.js";
import { clipCue, drawCredit, drawPrompt } from "./prompt.js";
import { verdict } from "./words.js";

/** @import { Room } from "../room/room.js" */
/** @import { Given, Pad } from "../questions/registry.js" */
/** @import { Question, State } from "./frames.js" */

// In characters. Past these, smaller type keeps everything on a projector.
const LONG_QUESTION = 110;
const LONG_CHOICE = 36;
// Up to this, two tiles fit side by side on a phone.
const SHORT_CHOICE = 8;
// A question that is still open this long after its deadline is waiting for someone.
const OVERTIME_MS = 1500;

export class QuestionPanel {
  #room;
  #appeals;
  /** It lives as long as its question, and so does a half-made answer. @type {Pad | null} */
  #pad = null;
  /** An answer on its way to the server. @type {{turn: number, given: Given} | null} */
  #sending = null;
  #shownTurn = 0;
  #alarm = 0;
  #player = new ClipPlayer();
  /** @type {number | undefined} */
  #replays;

  /** @param {Room<State>} room */
  constructor(room) {
    this.#room = room;
    this.#appeals = new Appeals(room);
    addEventListener("keydown", (event) => this.#answerByKey(event));
    find("#picture").onclick = enlarge;
    find("#answer").onsubmit = (event) => {
      event.preventDefault();
      this.#submit();
    };
  }

  /** @param {State} state */
  show(state) {
    const { game, you } = state;
    const question = game.phase === "finished" ? null : game.question;
    find("#question").hidden = !question;
    drawCredit(question);
    this.#appeals.show(state);
    this.#drawClip(state, question?.clip ?? null);
    const isNew = game.turn !== this.#shownTurn;
    if (isNew) /** @type {HTMLDialogElement} */ (find("#enlarged")).close();
    if (!question) return;
    this.#shownTurn = game.turn;
    this.#drawPrompt(question);
    find("#answer").hidden = ["reading", "slide"].includes(game.phase);
    this.#drawPad(state, question, isNew);
    const left = this.#timeLeft(state);
    find("#answer").classList.toggle("time-up", left <= 0);
    // No frame marks the moment if the question stays open for someone with more time.
    clearTimeout(this.#alarm);
    const wait = left > 0 ? left : left + OVERTIME_MS;
    if (wait > 0 && wait < Infinity) this.#alarm = setTimeout(() => this.#room.redraw(), wait);
    find("#overtime").hidden = !state.can_control || wait > 0;
    const waiting = this.#pending(state) !== null && you?.answer === null;
    write(find("#verdict"), waiting ? gettext("Sending…") : verdict(state, left <= 0));
    const isBetween = you?.right === false && (you.close || (you.points ?? 0) > 0);
    find("#verdict").dataset.right = isBetween ? "partly" : String(you?.right);
    find("#idle").hidden = !you?.idle;
    if (isNew) this.#bringIntoView(state);
  }

  /**
   * @param {State} state
   * @param {Question["clip"]} clip
   */
  #drawClip(state, clip) {
    const { remote } = state.room.settings;
    const cue = clipCue(state, this.#replays);
    this.#replays = state.game.replays;
    // A host's own screen may be the only big one, but must not echo a projector unasked.
    this.#player.show(clip, {
      ...cue,
      plays: remote || state.can_control,
      starts: cue.starts && remote,
    });
    find("#replay").hidden = !clip || !state.can_control;
  }

  /** @param {Question} question */
  #drawPrompt(question) {
    const { kind, text, choices, picture, pictures } = question;
    const panel = find("#question");
    panel.dataset.kind = kind;
    panel.classList.toggle("pictured", Boolean(picture));
    panel.classList.toggle("long-question", text.length > LONG_QUESTION);
    const longest = Math.max(0, ...choices.map((choice) => choice.length));
    panel.classList.toggle("long-choices", longest > LONG_CHOICE);
    panel.classList.toggle("short-choices", longest <= SHORT_CHOICE);
    panel.classList.toggle("picture-choices", pictures.length > 0);
    drawPrompt(question);
    const enlarging = [gettext("Enlarge the picture"), picture?.alt].filter(Boolean).join(": ");
    find("#picture").setAttribute("aria-label", enlarging);
  }

  /**
   * @param {State} state
   * @param {Question} question
   * @param {boolean} isNew
   */
  #drawPad(state, question, isNew) {
    const hooks = { submit: () => this.#submit(), redraw: () => this.#room.redraw() };
    /** @type {Pad} */
    const pad = (isNew ? null : this.#pad) ?? new KINDS[question.kind].Pad(question, hooks);
    this.#pad = pad;
    const open = this.#canAnswer(state);
    const given = state.you?.answer ?? this.#pending(state);
    const mayStillAnswer = Boolean(state.you) && given === null && !question.correct;
    drawPad(pad, { question, given, open, mayStillAnswer, right: state.you?.right ?? null });
    find("#send").hidden = !mayStillAnswer || pad.field === "choice";
    find("#send").setAttribute("aria-disabled", String(!open || pad.draft() === null));
    if (isNew && open) pad.focus?.();
  }

  /** @param {State} state */
  #pending({ game }) {
    return this.#sending?.turn === game.turn ? this.#sending.given : null;
  }

  /** In milliseconds, and Infinity unless the viewer's clock is running in a question.
   * @param {State} state */
  #timeLeft(state) {
    const { deadline } = ownClock(state);
    const left = state.game.phase === "question" && deadline ? deadline - this.#room.now() : NaN;
    return Number.isNaN(left) ? Infinity : left;
  }

  /** @param {State} state */
  #canAnswer(state) {
    const open = state.game.phase === "question" && !state.room.paused && this.#timeLeft(state) > 0;
    return open && state.you?.answer === null && this.#pending(state) === null;
  }

  async #submit() {
    const state = this.#room.state;
    const given = this.#pad?.draft() ?? null;
    if (!state || !this.#pad || given === null || !this.#canAnswer(state)) return;
    const move = (this.#sending = { turn: state.game.turn, given });
    const command = { type: "answer", turn: move.turn, [this.#pad.field]: given };
    this.#room.redraw();
    const reply = await this.#room.send(command);
    if (reply.type === "error" && this.#sending === move) this.#sending = null;
    this.#room.redraw();
  }

  /** @param {KeyboardEvent} event */
  #answerByKey({ key, target, repeat, ctrlKey, metaKey, altKey }) {
    const within = (/** @type {string} */ selector) =>
      target instanceof Element && target.closest(selector);
    if (within("input, select, textarea, dialog") || repeat || ctrlKey || metaKey || altKey) return;
    if (find("#question").hidden || find("#choices").hidden) return;
    const tile = /^[1-9]$/.test(key) && find("#choices").children[Number(key) - 1];
    if (tile instanceof HTMLElement && !tile.matches(".removed")) tile.click();
    // So that Enter sends what the number keys have selected.
    if (tile && !find("#send").hidden) find("#send").focus();
  }

  /** A player who scrolled down to the scores would miss the new question.
   * @param {State} state */
  #bringIntoView({ game, you, can_control }) {
    const scrolledPast = find("#question-text").getBoundingClientRect().top < 0;
    if (game.phase !== "reveal" && scrolledPast && (you || can_control))
      find("#room").scrollIntoView();
  }
}

function enlarge() {
  const { src, alt } = /** @type {HTMLImageElement} */ (find("#picture img"));
  Object.assign(find("#enlarged img"), { src, alt });
  /** @type {HTMLDialogElement} */ (find("#enlarged")).showModal();
}
