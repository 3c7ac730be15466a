// The big screen's music and effects, as notes. A pitch is in semitones above concert A.

/** @typedef {{pitch: number, at: number, beats: number, voice: Voice}} Note */
/** @typedef {"lead" | "bass" | "chord" | "tick"} Voice */

/** Each note is its pitch, and its length in sixteenths. */
const EFFECTS = {
  arrival: "3:1 10:2",
  move: "-2:2",
  question: "-9:1 -5:1 -2:1 3:4",
  tick: "15:1",
  count: "3:3",
  reveal: "-2:1 3:1 7:6",
  // One step for third place and one for second, as they rise, and then the winner's.
  fanfare: "-9:3 -5:11 -5:3 -2:11 -2:1 -2:1 -2:1 3:4 -2:2 3:2 7:2 10:4 7:2 15:10",
};
/** @typedef {keyof EFFECTS} Tune */

const [MAJOR, MINOR] = [
  [0, 4, 7, 12],
  [0, 3, 7, 12],
];
/**
 * A bar has one chord and eight steps. In each line a digit is a note of that chord, and a dot rests.
 * @type {Record<"lobby" | "clock", {chords: [number, number[]][], lead: string[], bass: string, tick: string}>}
 */
const PIECES = {
  lobby: {
    chords: [
      [3, MAJOR],
      [0, MINOR],
      [-4, MAJOR],
      [-2, MAJOR],
      [3, MAJOR],
      [-5, MINOR],
      [-4, MAJOR],
      [-2, MAJOR],
    ],
    lead: [
      "1.2.3.21",
      "2..1.0..",
      "1.2.32.1",
      "0.1.2...",
      "3.2.1.23",
      "2..3.1..",
      "3.21.2.1",
      "2.1.0...",
    ],
    bass: "0..0.20.",
    tick: ".0.0.0.0",
  },
  clock: {
    chords: [
      [0, MINOR],
      [0, MINOR],
      [-4, MAJOR],
      [-5, MAJOR],
    ],
    lead: ["0.2.1.2.", "0.2.3.2.", "1.2.1.2.", "1.2.3.21"],
    bass: "0.0.0.00",
    tick: "0.0.0.0.",
  },
};
/** @typedef {keyof PIECES} Piece */

/** How each theme plays them. @type {Record<string, {wave: OscillatorType, stepSeconds: number, key: number}>} */
export const BANDS = {
  plain: { wave: "triangle", stepSeconds: 0.26, key: 0 },
  classroom: { wave: "sine", stepSeconds: 0.28, key: 5 },
  pub: { wave: "triangle", stepSeconds: 0.31, key: -5 },
  office: { wave: "sine", stepSeconds: 0.3, key: -2 },
  party: { wave: "sawtooth", stepSeconds: 0.23, key: 2 },
};
export const STEPS = 8;

/**
 * @param {Tune} tune
 * @returns {Note[]}
 */
export function effect(tune) {
  let at = 0;
  return EFFECTS[tune].split(" ").map((note) => {
    const [pitch, beats] = note.split(":").map(Number);
    return { pitch, beats, at: (at += beats) - beats, voice: "lead" };
  });
}

/**
 * @param {Piece} piece
 * @param {number} step From the start, without end.
 * @returns {Note[]}
 */
export function notesAt(piece, step) {
  const { chords, lead, bass, tick } = PIECES[piece];
  const [bar, place] = [Math.floor(step / STEPS) % chords.length, step % STEPS];
  const [root, chord] = chords[bar];
  /** @type {[Voice, string, number, number][]} */
  const lines = [
    ["lead", lead[bar], 0, 2],
    ["bass", bass, -24, 2],
    ["tick", tick, 36, 0.2],
    ...[..."012"].map(
      (each) => /** @type {[Voice, string, number, number]} */ (["chord", each, -12, STEPS]),
    ),
  ];
  return lines
    .filter(([, line]) => /\d/.test(line[place] ?? ""))
    .map(([voice, line, octave, beats]) => ({
      voice,
      beats,
      at: 0,
      pitch: root + octave + chord[Number(line[place])],
    }));
}
