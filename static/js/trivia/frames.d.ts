import type * as shared from "../frames.js";

export interface Settings {
  preset: string;
  questions: number;
  seconds: number | null;
  category: number | null;
  difficulty: string | null;
  timers: boolean;
  scoring: "speed" | "flat";
  streak: boolean;
  read_aloud: boolean;
  hints: boolean;
  quiz: number | null;
  shuffle: boolean | null;
  drop_in: boolean;
  style: { reveal_seconds: number | null; after_round: string; lobby_seconds: number };
}

export type Given = number | number[] | string;

export interface Question {
  kind: "choice" | "boolean" | "multiple" | "typed" | "number" | "order" | "poll";
  number: number;
  of: number;
  text: string;
  choices: string[];
  removed: number[];
  seconds: number | null;
  weight: number;
  picture: { id: string; alt: string } | null;
  category: number | null;
  difficulty: string | null;
  source: string;
  void: boolean;
  correct?: number[];
  spread?: number[];
  /** The commonest numbers, or the typed answers that the host has accepted or shown. */
  given?: { text: string; count: number; right: boolean }[];
  right_count?: number;
  tolerance?: number | null;
  explanation?: string;
  reveal_seconds?: number | null;
}

export interface Row extends shared.Person {
  guest: boolean;
  team: number | null;
  score: number;
  rank: number;
  placed: boolean;
  answered: boolean;
  away: boolean;
}

export interface TeamRow {
  team: number;
  score: number;
  rank: number;
  placed: boolean;
  won: boolean;
  total: number;
  total_rank: number;
}

export interface OverallRow extends shared.Person {
  total: number;
  rank: number;
}

export interface Game extends shared.Game {
  phase: "lobby" | "reading" | "question" | "reveal" | "finished";
  round: number;
  question: Question | null;
  voided: number[];
  winner_count: number;
  /** At the podium, how many have a place and stayed to the end. They come first on the board. */
  finalist_count: number;
  /** At the podium, whether anyone answered. If not, the round has no result. */
  counted: boolean;
  answered: number;
  board: Row[];
  teams: TeamRow[];
  overall: OverallRow[];
  note: string | null;
  quiz: { title: string; questions: number; shuffle: boolean } | null;
}

export interface You extends shared.Person {
  score: number;
  rank: number;
  placed: boolean;
  team: number | null;
  total: number;
  total_rank: number;
  streak: number;
  answer: Given | null;
  right: boolean | null;
  points: number | null;
  idle: boolean;
  deadline: number | null;
  /** 1 unless the host has given more time; null is no timer. */
  time_factor: number | null;
}

export type State = shared.State<Game, You, Settings>;

/** What only the host is told, over HTTP. */
export interface Sheet {
  questions: { number: number; text: string; void: boolean }[];
  adjustments: { player: number; points: number }[];
  extra_time: { player: number; factor: number | null }[];
}

/** What a pad draws. */
export interface Moment {
  question: Question;
  given: Given | null;
  right: boolean | null;
  mayStillAnswer: boolean;
  /** And the room is not paused. */
  open: boolean;
}

export interface Hooks {
  submit(): void;
  redraw(): void;
}

/** Where one kind of question is answered. */
export interface Pad {
  /** The id of its part of the page. */
  element: string;
  /** The field of the `answer` command that it fills. */
  field: string;
  /** The answer so far, or null if there is nothing to send. */
  draft(): Given | null;
  show(moment: Moment): void;
  focus?(): void;
}
