// Made by `python -m tools.page_types`. Only the type checker reads it.
export interface Style {
  spanish_deck: boolean;
  theme: string;
  background: string;
  motion: boolean;
  terse: boolean;
  mouse: boolean;
}
export interface Seat {
  name: string;
  chips: number;
  cards: number;
  tags: Array<string>;
  dealer: boolean;
  absent: boolean;
  absence: string;
  last_action: string;
  passed: boolean;
}
export interface Column {
  suit: string;
  cards: Array<string>;
  down: Array<string>;
  fits: Array<string>;
  latest: string | null;
}
export interface Board {
  columns: Array<Column>;
  pot: number;
}
export interface Turn {
  number: number;
  seat: number;
  paused: boolean;
  ends_at: number | null;
  seconds: number;
}
export interface LastMove {
  seat: number;
  card: string | null;
  paid: number;
  won: number;
  at: number;
}
export interface OpenHand {
  name: string;
  chips: number;
  change: number;
  cards: Array<string>;
  won: boolean;
  moved_last: boolean;
}
export interface PlayIntent {
  type: "Play";
  card: string | null;
  turn: number | null;
}
export interface AskForHintIntent {
  type: "AskForHint";
}
export interface SayIntent {
  type: "Say";
  text: string;
  key: string;
  room: string | null;
}
export interface ChatReadIntent {
  type: "ChatRead";
}
export interface AnswerIntent {
  type: "Answer";
  question: string;
  text: string;
}
export interface StandInIntent {
  type: "StandIn";
  wanted: boolean;
}
export interface HurryIntent {
  type: "Hurry";
  faster: boolean;
}
export interface GoOnIntent {
  type: "GoOn";
}
export interface StepIntent {
  type: "Step";
  moves: number;
  rounds: number;
}
export interface NextMistakeIntent {
  type: "NextMistake";
}
export interface InterruptIntent {
  type: "Interrupt";
}
export interface DismissStatusMessageIntent {
  type: "DismissStatusMessage";
}
export interface ToHandIntent {
  type: "ToHand";
}
export interface BeTerseIntent {
  type: "BeTerse";
  wanted: boolean;
}
export interface TryAgainIntent {
  type: "TryAgain";
}
export interface ChooseIntent {
  type: "Choose";
  card: string;
}
export interface DismissIntent {
  type: "Dismiss";
  number: number;
}
export interface DoIntent {
  type: "Do";
  name: string;
}
export interface ChangeIntent {
  type: "Change";
  name: string;
  value: string | boolean | number | number;
}
export interface SendIntent {
  type: "Send";
  name: string;
}
export interface OpenIntent {
  type: "Open";
  page: "address" | "code" | "continue" | "controls" | "end tournament" | "entrants" | "figures" | "friends" | "help" | "invite" | "last game" | "learn" | "leave" | "menu" | "more options" | "move" | "people" | "person" | "remove entrant" | "score" | "settings" | "someone else" | "stand in" | "tournament" | "watch" | "who";
  about: string;
}
export interface BackIntent {
  type: "Back";
}
export interface LeaveIntent {
  type: "Leave";
  what: "server" | "table" | "tournament";
}
export interface QuitIntent {
  type: "Quit";
}
export interface SitDownIntent {
  type: "SitDown";
  request: unknown | unknown | unknown | unknown | unknown | unknown;
  start: boolean;
}
export interface HostIntent {
  type: "Host";
  table: unknown;
  resume: boolean;
}
export interface Address {
  host: string;
  port: number;
}
export interface JoinServerIntent {
  type: "JoinServer";
  address: Address | null;
  code: string;
}
export interface TrustServerIntent {
  type: "TrustServer";
}
export interface PractiseIntent {
  type: "Practise";
  idea: "block" | "free" | "open" | "shut" | null;
}
export interface CopyIntent {
  type: "Copy";
  text: string;
}
export type Intent =
  | PlayIntent
  | AskForHintIntent
  | SayIntent
  | ChatReadIntent
  | AnswerIntent
  | StandInIntent
  | HurryIntent
  | GoOnIntent
  | StepIntent
  | NextMistakeIntent
  | InterruptIntent
  | DismissStatusMessageIntent
  | ToHandIntent
  | BeTerseIntent
  | TryAgainIntent
  | ChooseIntent
  | DismissIntent
  | DoIntent
  | ChangeIntent
  | SendIntent
  | OpenIntent
  | BackIntent
  | LeaveIntent
  | QuitIntent
  | SitDownIntent
  | HostIntent
  | JoinServerIntent
  | TrustServerIntent
  | PractiseIntent
  | CopyIntent;
export interface Result {
  since: number;
  hands: Array<OpenHand>;
  teaching: string;
  review: Intent | null;
  can_go_on: boolean;
}
export interface DealCheck {
  verdict: "failed" | "unverified" | "verified";
  text: string;
}
export interface Grid {
  type: "Grid";
  headings: Array<string>;
  rows: Array<Array<string>>;
  title: string;
  you: number | null;
}
export interface Table {
  round: string;
  deal: string;
  seats: Array<Seat>;
  you: number | null;
  board: Board;
  hand: Array<string>;
  playable: Array<string>;
  fitting: Array<string>;
  turn: Turn | null;
  teaching: string;
  code: string;
  private: boolean;
  link: string;
  role: string;
  next_card: string | null;
  hinted: string | null;
  last_move: LastMove | null;
  dealt_at: number | null;
  result: Result | null;
  deal_check: DealCheck | null;
  outcome: string;
  forced_pass: string;
  show_how: boolean;
  return_code: string;
  away: boolean;
  hints: boolean;
  chat: boolean;
  score: Grid | null;
}
export interface Text {
  type: "Text";
  text: string;
  tone: "command" | "diagram" | "faint" | "row" | "strong" | "text";
  inviting: boolean;
}
export interface Chart {
  type: "Chart";
  title: string;
  values: Array<number>;
  least: number;
}
export interface Chair {
  name: string;
  notes: Array<string>;
  free: boolean;
  you: boolean;
}
export interface Chairs {
  type: "Chairs";
  chairs: Array<Chair>;
}
export interface Controls {
  type: "Controls";
}
export interface Choice {
  label: string;
  intent: Intent;
  value: string;
  steps: [Intent, Intent] | null;
  name: string;
  theirs: boolean;
  about: string;
}
export interface Question {
  name: string;
  longest: number;
  secret: boolean;
  start: string;
  digits: boolean;
}
export interface Finisher {
  place: number;
  name: string;
  chips: Array<number>;
  you: boolean;
  score: string;
}
export interface Podium {
  headline: string;
  reason: string;
  finishers: Array<Finisher>;
}
export interface Page {
  type: "Page";
  id: string;
  title: string;
  lines: Array<Text | Grid | Chart | Chairs | Controls>;
  choices: Array<Choice>;
  back: Intent;
  question: Question | null;
  podium: Podium | null;
  after: Array<Text>;
  kind: "hub" | "plain" | "progress" | "room" | "title";
  selected: number | null;
  code: string;
  link: string;
  chat: boolean;
  refresh: DoIntent | null;
}
export interface PastMove {
  text: string;
  name: string;
  mistake: boolean;
}
export interface Review {
  type: "Review";
  title: string;
  board: Board;
  hands: Array<OpenHand>;
  commentary: string;
  moves: Array<PastMove>;
  made: number;
  you: number | null;
  has_mistakes: boolean;
  can_try_again: boolean;
}
export interface Line {
  number: number;
  kind: "chat" | "move" | "notification" | "result";
  text: string;
  mine: boolean;
  speaker: string;
}
export interface Puzzle {
  type: "Puzzle";
  title: string;
  table: Table;
  log: Array<Line>;
  answer: string;
  is_right: boolean;
  choices: Array<Choice>;
  aside: Choice | null;
}
export interface Holdup {
  text: string;
  alarm: boolean;
  retry_at: number | null;
  waiting: boolean;
  stand_in: boolean;
}
export interface Scene {
  style: Style;
  title: string;
  table: Table | null;
  front: Page | Review | Puzzle | null;
  code: string | null;
  log: Array<Line>;
  edition: string;
  unread: Array<number>;
  player: number;
  room: string;
  unsent: Array<Line>;
  said: Array<string>;
  status_message: string;
  status_messages: number;
  holdup: Holdup | null;
  notification: Line | null;
  your_turn: boolean;
  turn_ends_at: number | null;
  depth: number;
  replies: Array<string>;
  bells: number;
  clipboard: string;
  copies: number;
}
export interface Term {
  short: string;
  name: string;
}
export interface Words {
  language: string;
  ranks: Record<string, Term>;
  suits: Record<string, Term>;
  rank_order: Array<string>;
  card: string;
  sixes: string;
  connecting: string;
  link_lost: string;
  no_socket: string;
  reconnecting: string;
  waiting: string;
  not_connected: string;
  play_here: string;
  sending: string;
  back: string;
  menu: string;
  rules: string;
  hint: string;
  chat: string;
  log: string;
  say: string;
  send: string;
  done: string;
  close: string;
  pass_: string;
  passed: string;
  go_on: string;
  review: string;
  take_seat_back: string;
  your_turn: string;
  to_hand: string;
  whose_turn: string;
  seconds: string;
  hand: string;
  players: string;
  pot: string;
  chips: string;
  cards: string;
  table: string;
  scan: string;
  not_started: string;
  only: string;
  from_to: string;
  before: string;
  after: string;
  move: string;
  next_move: string;
  previous_move: string;
  next_round: string;
  previous_round: string;
  next_mistake: string;
  try_again: string;
  by_round: string;
  by_touch: string;
  by_keys: string;
}
export interface QrCode {
  side: number;
  path: string;
}
export interface File {
  name: string;
  text: string;
}
export interface Parting {
  text: string;
  final: boolean;
}
export interface Update {
  now: number;
  version?: string;
  scene?: Record<string, unknown>;
  table?: Record<string, unknown>;
  lines?: Array<Line>;
  first_line?: number;
  words?: Words | null;
  qr_code?: QrCode | null;
  ticket?: string;
  file?: File | null;
  parting?: Parting | null;
}
export interface Arrival {
  type: "Arrival";
  tab: string;
  secret: string;
  code: string;
  watch: boolean;
  resumed: boolean;
  ticket: string;
  zone: string;
}
export interface Probe {
  type: "Probe";
}
export type FromPage = Intent | Probe;
