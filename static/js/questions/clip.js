// A question's sound or video. It plays by itself only where the room is meant to hear it.

import { find, say, write } from "../dom.js";
import { addressOf } from "./prose.js";

/** @import { Question } from "../frames.js" */
/** @typedef {NonNullable<Question["clip"]>} Clip */
/**
 * @typedef {object} Cue
 * @property {boolean} plays Whether this screen has the clip at all, or only its transcript.
 * @property {boolean} [starts] Whether it is to start by itself when `take` changes.
 * @property {string} [take] It changes with each question, and each time the host replays.
 * @property {boolean} [paused] The room is.
 */

export class ClipPlayer {
  #box = find("#clip");
  #button = find("#play-clip");
  // One element for all, since a phone lets only the one that was tapped go on to play unasked.
  #media = /** @type {HTMLVideoElement} */ (find("video", this.#box));
  /** @type {Clip | null} */
  #clip = null;
  #take = "";
  #isHeld = false;

  constructor() {
    const media = this.#media;
    this.#button.onclick = () => (media.paused ? this.#start() : media.pause());
    media.onplay = media.onpause = () => this.#drawButton();
    media.onerror = () => this.#complain(gettext("This browser cannot play the clip."));
  }

  /**
   * @param {Clip | null} clip
   * @param {Cue} cue
   */
  show(clip, { plays, starts = false, take = "", paused = false }) {
    this.#box.hidden = !clip;
    this.#button.hidden = !plays;
    this.#media.hidden = !plays || !clip?.video;
    find("#clip-elsewhere").hidden = plays;
    find("details", this.#box).hidden = !clip?.text;
    write(find("details p", this.#box), clip?.text ?? "");
    this.#load(plays ? clip : null);
    if (take !== this.#take && starts && !paused) this.#start();
    if (!paused) this.#take = take;
    this.#hold(paused);
  }

  /** @param {Clip | null} clip */
  #load(clip) {
    if (JSON.stringify(clip) === JSON.stringify(this.#clip)) return;
    this.#clip = clip;
    this.#complain("");
    // So that no frame from before the start is ever shown.
    if (clip) this.#media.src = `${addressOf("clips", clip.id)}#t=${clip.start}`;
    else this.#media.removeAttribute("src");
    this.#media.load();
    this.#drawButton();
  }

  async #start() {
    if (!this.#clip) return;
    this.#media.currentTime = this.#clip.start;
    this.#complain("");
    await this.#media.play().catch(({ name }) => {
      if (name === "NotAllowedError") this.#complain(gettext("Press Play to allow sound here."));
    });
  }

  /** @param {boolean} paused */
  #hold(paused) {
    if (paused && !this.#media.paused) this.#media.pause();
    else if (paused || !this.#isHeld) return;
    else this.#media.play().catch(() => {});
    this.#isHeld = paused;
  }

  #drawButton() {
    write(this.#button, this.#media.paused ? gettext("Play") : gettext("Stop"));
    this.#box.classList.toggle("playing", !this.#media.paused);
    this.#stopAtTheEnd();
  }

  /** `timeupdate` comes four times a second, which would give away another note or word. */
  #stopAtTheEnd() {
    if (this.#media.paused || !this.#clip) return;
    const left = this.#clip.end - this.#media.currentTime;
    if (left <= 0.02) this.#media.pause();
    else setTimeout(() => this.#stopAtTheEnd(), Math.min(left, 0.5) * 1000);
  }

  /** @param {string} text */
  #complain(text) {
    say(find("#clip-problem"), this.#clip && text);
  }
}
