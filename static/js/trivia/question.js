// The question, and the pad on which its kind is answered.

import { find, say, write } from "../dom.js";
import { ClipPlayer } from "../questions/clip.js";
import { drawPanel } from "../questions/prompt.js";
import { drawPad, KINDS } from "../questions/registry.js";
import { shrink } from "../shrink.js";
import { ownClock } from "./clock.js";
import { ownSide } from "./night.js";
import { clipCue, drawCredit } from "./prompt.js";
import { Sheet, sheetsAreOpen } from "./sheet.js";
import { place, verdict } from "./words.js";

/** @import { Room } from "../room/room.js" */
/** @import { Given, Pad } from "../questions/registry.js" */
/** @import { Question, State } from "./frames.js" */

// A question that is still open this long after its deadline is waiting for someone.
const OVERTIME_MS = 1500;
const SMALLEST_FIT = 0.7;

export class QuestionPanel {
  #room;
  #sheet;
  /** It lives as long as its question, and so does a half-made answer. @type {Pad | null} */
  #pad = null;
  /** An answer on its way to the server. @type {{key: string, given: Given} | null} */
  #sending = null;
  #shownKey = "";
  /** The state as the pad last saw it. @type {State | null} */
  #shown = null;
  #alarm = 0;
  #player = new ClipPlayer();
  /** @type {number | undefined} */
  #replays;

  /** @param {Room<State>} room */
  constructor(room) {
    this.#room = room;
    this.#sheet = new Sheet(room);
    addEventListener("keydown", (event) => this.#answerByKey(event));
    find("#answer").onsubmit = (event) => {
      event.preventDefault();
      this.#submit();
    };
  }

  /** @param {State} latest */
  show(latest) {
    this.#followOrStay(latest);
    const state = (this.#shown = this.#sheet.show(latest));
    const key = this.#sheet.padKey(latest) || String(latest.game.turn);
    const { game, you } = state;
    const question = game.phase === "finished" ? null : game.question;
    find("#question").hidden = !question;
    drawCredit(question);
    this.#drawClip(state, question?.clip ?? null);
    const isNew = key !== this.#shownKey;
    if (isNew) /** @type {HTMLDialogElement} */ (find("#enlarged")).close();
    if (!question) return;
    this.#shownKey = key;
    drawPanel(question);
    find("#answer").hidden = ["reading", "slide"].includes(game.phase);
    this.#drawPad(state, question, isNew);
    const left = this.#timeLeft(state);
    find("#answer").classList.toggle("time-up", left <= 0);
    // No frame marks the moment if the question stays open for someone with more time.
    clearTimeout(this.#alarm);
    const wait = left > 0 ? left : left + OVERTIME_MS;
    if (wait > 0 && wait < Infinity) this.#alarm = setTimeout(() => this.#room.redraw(), wait);
    find("#overtime").hidden = !state.can_control || wait > 0;
    const waiting = this.#pending() !== null && you?.answer === null;
    write(find("#verdict"), waiting ? gettext("Sending…") : verdict(state, left <= 0));
    const isBetween = you?.right === false && (you.close || (you.points ?? 0) > 0);
    const isKnown = you && (you.right !== null || (game.phase === "reveal" && place(state)));
    if (isKnown) find("#result").dataset.right = isBetween ? "partly" : String(you.right);
    else delete find("#result").dataset.right;
    say(find("#place"), game.phase === "reveal" && place(state));
    this.#room.callFor(this.#canAnswer(state));
    if (isNew) fitToThePhone(game.phase === "question");
    find("#idle").hidden = !you?.idle;
    if (isNew) this.#bringIntoView(state);
  }

  /** When the host moves on, a half-typed answer on a sheet must not be lost.
   * @param {State} state */
  #followOrStay({ game }) {
    const { game: before, you } = this.#shown ?? {};
    if (!before?.question || before.turn === game.turn) return;
    const isTyping = ["text", "number"].includes(this.#pad?.field ?? "") && you?.answer === null;
    if (isTyping && this.#pad?.draft() !== null && !this.#pending())
      this.#sheet.stayOn(before.question);
    else this.#sheet.moveOn();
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
    const given = state.you?.answer ?? this.#pending();
    const mayStillAnswer = isAsked(state) && given === null && !question.correct;
    drawPad(pad, { question, given, open, mayStillAnswer, right: state.you?.right ?? null });
    find("#send").hidden = !mayStillAnswer || pad.field === "choice";
    find("#send").setAttribute("aria-disabled", String(!open || pad.draft() === null));
    if (isNew && open) pad.focus?.();
  }

  #pending() {
    return this.#sending?.key === this.#shownKey ? this.#sending.given : null;
  }

  /** In milliseconds, and Infinity unless the viewer's clock is running in a question.
   * @param {State} state */
  #timeLeft(state) {
    const { deadline } = ownClock(state);
    const isTimed = state.game.phase === "question" && !state.game.sheets;
    const left = isTimed && deadline ? deadline - this.#room.now() : NaN;
    return Number.isNaN(left) ? Infinity : left;
  }

  /** @param {State} state */
  #canAnswer(state) {
    const open = state.game.phase === "question" && !state.room.paused && this.#timeLeft(state) > 0;
    return open && isAsked(state) && state.you?.answer === null && this.#pending() === null;
  }

  async #submit() {
    const state = this.#shown;
    const given = this.#pad?.draft() ?? null;
    if (!state || !this.#pad || given === null || !this.#canAnswer(state)) return;
    const move = (this.#sending = { key: this.#shownKey, given });
    const { field } = this.#pad;
    const { turn, question } = state.game;
    // On a sheet `number` says which question, so a number goes as text.
    const fields = sheetsAreOpen(state.game)
      ? {
          number: question?.number,
          ...(field === "number" ? { text: `${given}` } : { [field]: given }),
        }
      : { [field]: given };
    this.#room.redraw();
    const reply = await this.#room.send({ type: "answer", turn, ...fields });
    if (reply.type === "ack" && move.key === this.#shownKey) this.#sheet.close();
    if (this.#sending === move && (reply.type === "error" || state.game.sheets))
      this.#sending = null;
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

/** A tie-break is only for those who are tied. @param {State} state */
const isAsked = (state) =>
  Boolean(state.you) && (!state.game.tie_break || state.game.tied.includes(ownSide(state) ?? ""));

/** @param {boolean} isAsking */
function fitToThePhone(isAsking) {
  const fits = () =>
    !isAsking || find("#answer").getBoundingClientRect().bottom + scrollY < innerHeight - 6;
  shrink(find("#question"), fits, SMALLEST_FIT);
}
