// The frames of docs/protocol.md that all games share.
export interface Team {
  team: number;
  name: string;
  position: number;
  players: number;
}

export interface Room<Settings> {
  code: string;
  game: string;
  settings: Settings;
  players: number;
  locked: boolean;
  paused: boolean;
  broken: boolean;
  underway: boolean;
  public: boolean;
  seeking: boolean;
  host: string | null;
  deputy: string | null;
  player_controls: string[];
  teaming: "pick" | "dealt" | "tables" | null;
  teams: Team[];
}

export interface Game {
  phase: string;
  turn: number;
  deadline: number | null;
  winners: number[];
}

export interface Person {
  player: number;
  name: string;
}

export interface State<G extends Game = Game, You extends Person = Person, Settings = object> {
  type: "state";
  version: number;
  room: Room<Settings>;
  game: G;
  you: You | null;
  team: number | null;
  can_control: boolean;
  desk: { kicked: Person[]; claims: { player: number; seat: string }[] } | null;
  claiming: string | null;
}

export interface Ack {
  type: "ack";
  id: string;
  version: number;
  you: Person | null;
  game: string | null;
}

export interface Refusal {
  type: "error";
  id: string | null;
  code: string;
  message: string;
}

export type Command = { type: string } & Record<string, unknown>;
