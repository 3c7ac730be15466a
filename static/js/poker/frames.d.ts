// The frames of docs/poker.md.
import type * as shared from "../frames.js";

export interface Settings {
  name: string;
  big_blind: number;
  ante: number;
  buy_in: number;
  seats: number;
  min_players: number;
  seconds: number;
  autostart: boolean;
  practice: boolean;
  computers: number;
}

export interface Seat extends shared.Person {
  seat: number;
  stack: number;
  bet: number;
  status: "playing" | "all_in" | "folded" | "waiting" | "sitting_out" | "short";
  shown: string[];
  computer: boolean;
  away: boolean;
  leaving: boolean;
}

export interface Step {
  kind: string;
  place?: number;
  amount?: number;
  all_in?: boolean;
  cards?: string[];
}

export interface Award {
  pot: number;
  place: number;
  amount: number;
  hand: string | null;
  cards: string[];
}

export interface Hand {
  number: number;
  players: shared.Person[];
  log: Step[];
  awards: Award[];
}

export interface Game extends shared.Game {
  phase: "waiting" | "preflop" | "flop" | "turn" | "river" | "settled";
  to_move: number | null;
  button: number | null;
  community: string[];
  pots: number[];
  seats: Seat[];
  ready: number;
  hand: Hand | null;
}

export interface Options {
  fold: boolean;
  call: number;
  min_raise: number | null;
  max_raise: number | null;
}

export interface You extends shared.Person {
  seat: number | null;
  cards: string[];
  options: Options | null;
  sitting_out: boolean;
  sat_out_by: "player" | "clock" | "terms" | null;
}

export type State = shared.State<Game, You, Settings>;
