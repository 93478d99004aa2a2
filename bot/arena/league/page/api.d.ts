// What the league answers; docs/league-api.md says what each key means.
declare const CodeMirror: any;

type SourceFile = {path: string, text?: string, base64?: string};
type Source = {files: SourceFile[]} | {version: number};
type Mark = {file: string, line: number, text: string, turn: number | null};
type Check = {verdict: string, text: string, story: string[], problem: string | null, marks: Mark[]};

type Figure = {
  score: number, low: number | null, high: number | null, games: number,
  share: number | null, share_low: number | null, share_high: number | null,
};
type StandingsRow = Figure & {
  rank: number, name: string, id: number | null, built_in: boolean, settled: boolean,
  version: number | null, level_with: [number, number] | null, elo: number | null,
};
type Standings = {
  standings: StandingsRow[], state: string, frozen_at: number | null, waiting: number,
  too_few_deals: boolean,
};

type League = {
  role: "student" | "teacher" | "board", game: string, title: string, rules: string, seats: number,
  fewer_is_better: boolean, rank_by: string, settings: Record<string, string>,
  maps: {name: string, text: string | null}[], hidden_maps: number, games: number,
  opponents: string[], starters: SourceFile[], state: string,
  deadline: number | null, frozen_at: number | null, now: number,
  limits: {upload_bytes: number, files: number, versions: number, kept_drafts: number},
  code: string | null, url: string, qr: string, warning_help?: string,
};

type KeptGame = {
  id: number, map: string | null, deal: number, score: number, fault: string | null,
  errors: number, rival: string | null,
};
type Version = {
  number: number, at: number, file: string, remarks: string[], check: Check | null,
  figure: Figure | null,
};
type WholeVersion = Version & {files: SourceFile[], kept_games: KeptGame[]};
type Student = {
  id: number, name: string, nickname: string | null, link: string, deadline: number | null,
  extension: number | null, may_hand_in: boolean, counts: number | null, version_count: number,
  fallback: number | null,
  latest: Version | null, place: StandingsRow | null, result_url: string | null,
  last_try: {at: number, verdict: string, problem: string | null} | null,
  versions: Version[], stuck?: string | null,
};
type Closing = {
  progress: string, error: string | null, folder: string,
  report_url: string | null, grades_url: string | null,
};
type ClassList = {students: Student[], board_link: string, close: Closing | null};

// Where and against whom a try is played.
type Setup = {map?: string, map_text?: string, opponent?: string, deal?: string, seat?: number};
type PlayedGame = {
  map: string | null, deal: string, opponent: string | null, seat: number, ceiling: number | null,
  seats: {name: string, score: number, rank: number, fault: string | null}[],
  track: Track, log: string | null, check: Check, review: string,
};
type ComparedSide = {
  version: number | null, score: number, share: number | null, faults: number, errors: number,
};
type Comparison = {
  done: boolean, played: number, total: number, a: ComparedSide, b: ComparedSide,
  deals: {map: string | null, deal: string, seat: number, a: number, b: number}[],
  verdict: string | null, text: string | null,
};
type KeptDraft = {revision: number, at: number};

// One of a page's tabs. `enter` and `leave` are called as it comes into view and goes.
type Tab = {element: HTMLElement, enter?: (argument: string) => void, leave?: () => void};
