// What the page's scripts pass to each other. Messages follow proto/parlor.proto.

type Seat = {
  name: string, bot: boolean, mine: boolean, away: boolean, autopilot: boolean, helped: boolean,
  fault: string, colour: number, kept_for: string,
};

type Table = {
  match: string, game: string, phase: string, seats: Seat[], tournament: string, rematch: string,
  summary: string, note: string, rating_note: string, seed_chosen: boolean, warning_ms: number,
  may_start: boolean, may_remove_bots: boolean, may_claim: boolean, may_abort: boolean,
};

type SeatState = {
  match: string, seat: number, step: number, turn: number, legal: string[], waiting: number,
};

type Outcome = {name: string, score: number, rank: number, fault: string};

// Matches that 1.0.0 stored have no text.
type Ending = {outcomes: Outcome[], text?: {verdict: string, winners: number, summaries: string[]}};
type Result = Ending & {match: string, rating_note: string, rating_changes?: object[]};
type PastMatch = Ending & {match: string, game: string, ended: number};

type ChatLine = {name: string, text: string, match?: string};

type ServerMessage = {
  table?: Table, state?: SeatState, result?: Result, said?: ChatLine, room?: RoomState,
  tournament?: Tournament, error?: {code: string, text: string},
};

// What a failed request throws. The code is the server's or the gateway's, or "network".
type Refusal = Error & {code?: string};

// From the gateway's /api/about and /api/enter.
type GameSetting = {
  key: string, label: string, help: string, value: string | number, min?: number, max?: number,
  choices?: string[],
};
type GameInfo = {
  name: string, title: string, min_seats: number, max_seats: number, countdown_key?: string,
  settings: GameSetting[], presets: {name: string, settings: string, summary: string}[],
  bots: {name: string, help: string}[],
};
type About = {url: string, watch_only: boolean, games: GameInfo[]};
type Entry = {token: string, name: string, server: string, streaming: boolean, onlooker?: boolean};

// From connection.js.
type Visit = {
  name: string, server: string, room?: ReturnType<typeof followRoom>,
  send(message: object): void,
  ask(message: object): Promise<any>,
  order(message: object): Promise<any>,
  call(path: string, body: object): Promise<any>,
  close(): void,
};

// From table.js.
type Match = {
  code: string, table: Table, state: SeatState | null, result: Result | null,
  stage: ReturnType<typeof createStage> | null,
  seat(): number, isDue(): boolean, tickMs(): number, clockMs(): number, quietMs(): number,
  take(message: ServerMessage): void,
  fetchFilm(): Promise<any>,
  destroy(): void,
};

// `sync` asks the server for all that the screen shows, and is called after every reconnection.
type PageScreen = {
  element: HTMLElement,
  sync(): unknown,
  take(message: ServerMessage): void,
  destroy(): void,
  key?(event: KeyboardEvent): void,
  isPlaying?(): boolean,
};
