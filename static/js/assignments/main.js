// A learner's questions, one at a time, on the live game's pads.

import { find, say, write } from "../dom.js";
import { ClipPlayer } from "../questions/clip.js";
import { drawPanel } from "../questions/prompt.js";
import { drawPad, KINDS, terms } from "../questions/registry.js";
import { redrawing } from "../redraw.js";
import { fill } from "../text.js";
import { post } from "./api.js";

/** @import { Question } from "../frames.js" */
/** @import { Given } from "../questions/registry.js" */
/** @typedef {{right: boolean | null, points: number, close?: boolean}} Result */

const RESEND_MS = 2_000;

/** @type {{address: string, questions: Question[], ms_left: number | null, shows_each: boolean}} */
const work = JSON.parse(find("#work").textContent ?? "");
const player = new ClipPlayer();

/** One question, from its asking to its feedback. */
class Step {
  #question;
  #pad;
  /** @type {Given | null} */
  #given = null;
  /** @type {Result | null} */
  #result = null;
  #isSending = false;

  /** @param {Question} question */
  constructor(question) {
    this.#question = question;
    const hooks = { submit: () => this.#submit(), redraw: () => this.#draw() };
    this.#pad = new KINDS[question.kind].Pad(question, hooks);
    find("#answer").onsubmit = (event) => {
      event.preventDefault();
      this.#submit();
    };
    find("#next").onclick = () => (this.#result ? moveOn() : this.#submit());
    const { number, of } = question;
    write(find("#headline"), fill(gettext("Question %(number)s of %(of)s"), { number, of }));
    write(find("#subline"), terms(question));
    write(find("#pad-status"), "");
    player.show(question.clip, { plays: true });
    this.#draw();
  }

  /** @param {string} [remark] */
  #draw(remark) {
    const [question, given, { field }] = [this.#question, this.#given, this.#pad];
    const [open, right] = [given === null, this.#result?.right ?? null];
    drawPanel(question);
    drawPad(this.#pad, { question, given, right, open, mayStillAnswer: open });
    find("#send").hidden = !open || ["choice", ""].includes(field);
    find("#send").setAttribute("aria-disabled", String(this.#pad.draft() === null));
    find("#next").hidden = Boolean(field) && !this.#result;
    write(find("#verdict"), remark ?? verdict(this.#result));
    if (right === null) delete find("#result").dataset.right;
    else find("#result").dataset.right = !right && this.#result?.points ? "partly" : String(right);
  }

  async #submit() {
    const [given, { field }] = [this.#pad.draft(), this.#pad];
    if (this.#isSending || this.#result || (field && given === null)) return;
    [this.#given, this.#isSending] = [given, true];
    this.#draw(gettext("Sending…"));
    // `number` says which question it is, so a number goes as text.
    const answer = field === "number" ? { text: `${given}` } : field ? { [field]: given } : {};
    const { ok, reply } = await this.#deliver({ number: this.#question.number, ...answer });
    this.#isSending = false;
    if (ok) return this.#accept(reply);
    // Another device has got ahead, or time is up. The page knows which.
    if (reply.code !== "invalid") return location.reload();
    this.#given = null;
    this.#draw(reply.message);
  }

  /** However long it takes. The server takes the same answer only once. @param {object} body */
  async #deliver(body) {
    for (;;) {
      const sent = await post(work.address, body);
      if (sent) return sent;
      this.#draw(gettext("No connection. Keep this page open, and your answer will be sent."));
      await new Promise((resolve) => setTimeout(resolve, RESEND_MS));
    }
  }

  /** @param {{question: Question | null, result: Result | null, solved: Question | null, close: boolean}} reply */
  #accept({ question, result, solved, close }) {
    if (question) work.questions.push(question);
    if (!solved || !work.shows_each) return moveOn();
    [this.#question, this.#result] = [solved, result && { ...result, close }];
    redrawing(() => this.#draw());
    find("#next").focus();
  }
}

/** @param {Result | null} result */
function verdict(result) {
  if (!result) return "";
  if (result.right === null) return gettext("Saved.");
  if (result.right) return gettext("Right!");
  if (result.close) return gettext("Close. Your teacher may still accept it.");
  return result.points ? gettext("Partly right.") : gettext("Wrong.");
}

function moveOn() {
  const question = work.questions.shift();
  if (!question) return location.replace(find("#homework").dataset.done ?? "/");
  redrawing(() => new Step(question));
  scrollTo(0, 0);
  find("#headline").focus({ preventScroll: true });
}

/** @param {number} end */
function countDown(end) {
  const left = Math.ceil((end - Date.now()) / 1000);
  // Only the server knows whether an outage has given some of the time back.
  if (left < 0) return location.reload();
  say(find("#clock"), `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`);
  setTimeout(countDown, 250, end);
}

moveOn();
if (work.ms_left !== null) countDown(Date.now() + work.ms_left);
