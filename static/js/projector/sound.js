// Plays what `music.js` has written. It is off until someone asks for it.

import { hasBeenTouched } from "../device.js";
import { find, write } from "../dom.js";
import { withStorage } from "../storage.js";
import { BANDS, effect, notesAt } from "./music.js";

/** @import { Note, Piece, Tune } from "./music.js" */

const EFFECT_BEAT_SECONDS = 0.09;
const AHEAD_SECONDS = 0.25;
const HURRY = 0.7;
const LOUDNESS = { lead: 0.16, bass: 0.3, chord: 0.06, tick: 0.03 };
const EFFECTS_OVER_MUSIC = 2.5;

export class Sound {
  /** @type {{audio: AudioContext, out: GainNode, soft: BiquadFilterNode} | null} */
  #rig = null;
  #choice = kept("projector-sound");
  #volume = /** @type {HTMLInputElement} */ (find("#volume"));
  /** @type {Piece | undefined} */
  #piece;
  #step = 0;
  #nextAt = 0;

  constructor() {
    this.#volume.value = kept("projector-volume") ?? this.#volume.value;
    this.#volume.oninput = () => {
      keep("projector-volume", this.#volume.value);
      this.#wake();
    };
    find("#sound").onclick = () => this.#choose(this.#choice !== "on");
    find("#sound-yes").onclick = () => this.#choose(true);
    find("#sound-no").onclick = () => this.#choose(false);
    // After a reload, a browser may stay silent until someone touches the page.
    for (const gesture of ["keydown", "pointerup"]) addEventListener(gesture, () => this.#wake());
    setInterval(() => this.#playOn(), 100);
    this.#wake();
  }

  /**
   * @param {Piece | undefined} piece What is to play from now on.
   * @param {boolean} mayAsk Whether this is a moment to offer sound, if nobody has chosen.
   */
  accompany(piece, mayAsk) {
    if (piece !== this.#piece) [this.#piece, this.#step] = [piece, 0];
    find("#sound-offer").hidden = !mayAsk || this.#choice !== null;
  }

  /** @param {Tune} tune */
  async play(tune) {
    const audio = this.#rig?.audio;
    // Notes given to a context that is still blocked would all sound later, at once.
    if (this.#choice !== "on" || !audio || !(audio.state === "running" || hasBeenTouched())) return;
    await audio.resume();
    for (const note of effect(tune))
      this.#strike(note, audio.currentTime, EFFECT_BEAT_SECONDS, EFFECTS_OVER_MUSIC);
  }

  /**
   * Tick for each of a countdown's last seconds.
   * @param {HTMLElement} ring
   */
  tickWith(ring) {
    const tick = () => ring.matches(".urgent") && ring.offsetParent && this.play("tick");
    new MutationObserver(tick).observe(find("span", ring), { childList: true });
  }

  /** @param {boolean} isOn */
  #choose(isOn) {
    keep("projector-sound", (this.#choice = isOn ? "on" : "off"));
    find("#sound-offer").hidden = true;
    this.#wake();
    this.play("arrival");
  }

  #wake() {
    const isOn = this.#choice === "on";
    if (isOn) (this.#rig ??= rig()).audio.resume();
    else this.#rig?.audio.suspend();
    const level = this.#volume.valueAsNumber ** 2;
    if (this.#rig) this.#rig.out.gain.value = level;
    this.#volume.hidden = !isOn;
    write(find("#sound span"), isOn ? gettext("Mute") : gettext("Turn sound on"));
  }

  /** A timer is too uneven to keep a beat, so notes are handed over a little early. */
  #playOn() {
    const audio = this.#rig?.audio;
    if (!this.#piece || audio?.state !== "running") return;
    const isUrgent = this.#piece === "clock" && find("#countdown").matches(".urgent");
    const seconds = band().stepSeconds * (isUrgent ? HURRY : 1);
    this.#nextAt = Math.max(this.#nextAt, audio.currentTime);
    for (; this.#nextAt < audio.currentTime + AHEAD_SECONDS; this.#nextAt += seconds)
      for (const note of notesAt(this.#piece, this.#step++))
        this.#strike(note, this.#nextAt, seconds, 1);
  }

  /**
   * @param {Note} note
   * @param {number} from
   * @param {number} beatSeconds
   * @param {number} strength
   */
  #strike({ pitch, at, beats, voice }, from, beatSeconds, strength) {
    if (!this.#rig) return;
    const { audio, soft } = this.#rig;
    const type = voice === "lead" ? band().wave : voice === "tick" ? "square" : "triangle";
    const tone = new OscillatorNode(audio, { type, detune: (pitch + band().key) * 100 });
    const envelope = new GainNode(audio, { gain: 0 });
    const start = from + at * beatSeconds;
    const end = start + beats * beatSeconds + 0.05;
    envelope.gain
      .setValueAtTime(0, start)
      .linearRampToValueAtTime(LOUDNESS[voice] * strength, start + 0.01);
    envelope.gain.exponentialRampToValueAtTime(0.001, end);
    tone.connect(envelope).connect(soft);
    tone.start(start);
    tone.stop(end);
  }
}

const band = () => BANDS[document.documentElement.dataset.theme ?? ""] ?? BANDS.plain;

/** The filter takes the edge off the brighter waves. */
function rig() {
  const audio = new AudioContext();
  const [soft, out] = [new BiquadFilterNode(audio, { frequency: 3_000 }), new GainNode(audio)];
  soft.connect(out).connect(audio.destination);
  return { audio, out, soft };
}

/** @param {string} name */
const kept = (name) => withStorage(() => localStorage.getItem(name));
/** @type {(name: string, value: string) => void} */
const keep = (name, value) => void withStorage(() => localStorage.setItem(name, value));
