// The frames of docs/sos.md.
import type * as shared from "../frames.js";

export type Cell = [row: number, column: number];
export type Ending = "full" | "first_sos" | "resigned" | "left" | "timed_out";

export interface Settings {
  size: number;
  extra_turn: boolean;
  first_wins: boolean;
  seconds: number | null;
  computer: string | null;
}

export interface Move {
  player: number;
  row: number;
  column: number;
  letter: string;
  spans: [Cell, Cell][];
}

export interface Row extends shared.Person {
  score: number;
  away?: boolean;
  idle?: boolean;
  left?: boolean;
  missed?: number;
}

/** What both the room and a replay draw. */
export interface Position {
  grid: string[];
  board: Row[];
  lines: { player: number; start: Cell; end: Cell }[];
  last_move: Move | null;
  to_move: number | null;
  winners: number[];
}

export interface Outcome {
  board: Row[];
  winners: number[];
  ending: Ending | null;
}

export interface Game extends shared.Game, Position, Outcome {
  phase: "lobby" | "playing" | "finished";
  next_pair: number[];
  configurable: boolean;
  replay: number | null;
}

export interface Record {
  size: number;
  players: shared.Person[];
  moves: Move[];
  winners: number[];
  ending: Ending;
}

export type State = shared.State<Game, shared.Person & { score: number; idle: boolean }, Settings>;
