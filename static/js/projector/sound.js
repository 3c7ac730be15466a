// A few jingles, synthesised on the spot. They are off until someone asks for them.

import { find, write } from "../dom.js";

/** Each note is its semitones above concert A, and its length in beats. */
const TUNES = {
  arrival: "3:1 10:2",
  move: "-2:2",
  question: "-9:1 -5:1 -2:1 3:4",
  tick: "15:1",
  reveal: "-2:1 3:1 7:6",
  fanfare: "-2:1 -2:1 -2:1 3:4 -2:2 3:2 7:2 10:4 7:2 15:10",
};
/** @typedef {keyof TUNES} Tune */

const BEAT_SECONDS = 0.09;
const VOLUME = 0.25;
const STORED_AS = "projector-sound";

export class Sound {
  /** @type {AudioContext | null} */
  #audio = null;
  #on = remembered();
  #button = find("#sound");

  constructor() {
    this.#button.onclick = () => {
      this.#on = !this.#on;
      remember(this.#on);
      this.#wake();
      this.play("arrival");
    };
    // After a reload, a browser may stay silent until someone touches the page.
    for (const gesture of ["keydown", "pointerup"]) addEventListener(gesture, () => this.#wake());
    this.#wake();
  }

  /** @param {Tune} tune */
  async play(tune) {
    const audio = this.#audio;
    // Notes given to a context that is still blocked would all sound later, at once.
    if (!this.#on || !audio || !(audio.state === "running" || mayStartSound())) return;
    await audio.resume();
    let start = audio.currentTime;
    for (const note of TUNES[tune].split(" ")) {
      const [pitch, beats] = note.split(":").map(Number);
      strike(audio, pitch, start, beats * BEAT_SECONDS);
      start += beats * BEAT_SECONDS;
    }
  }

  /**
   * Tick for each of a countdown's last seconds.
   * @param {HTMLElement} ring
   */
  tickWith(ring) {
    const tick = () => ring.matches(".urgent") && ring.offsetParent && this.play("tick");
    new MutationObserver(tick).observe(find("span", ring), { childList: true });
  }

  #wake() {
    if (this.#on) (this.#audio ??= new AudioContext()).resume();
    else this.#audio?.suspend();
    write(find("span", this.#button), this.#on ? gettext("Mute") : gettext("Turn sound on"));
  }
}

// eslint-disable-next-line tscompat/tscompat -- Without it, sound waits until its context runs.
const mayStartSound = () => navigator.userActivation?.hasBeenActive;

/**
 * @param {AudioContext} audio
 * @param {number} pitch
 * @param {number} start
 * @param {number} seconds
 */
function strike(audio, pitch, start, seconds) {
  const tone = new OscillatorNode(audio, { type: "triangle", detune: pitch * 100 });
  const envelope = new GainNode(audio, { gain: 0 });
  const end = start + seconds + BEAT_SECONDS;
  envelope.gain.setValueAtTime(0, start).linearRampToValueAtTime(VOLUME, start + 0.01);
  envelope.gain.exponentialRampToValueAtTime(0.001, end);
  tone.connect(envelope).connect(audio.destination);
  tone.start(start);
  tone.stop(end);
}

function remembered() {
  try {
    return localStorage.getItem(STORED_AS) === "on";
  } catch {
    return false;
  }
}

/** @param {boolean} on */
function remember(on) {
  try {
    localStorage.setItem(STORED_AS, on ? "on" : "off");
  } catch {
    // A browser that blocks storage keeps the choice until the next reload.
  }
}
