// The table during a round: the others, the felt, whose turn it is, and the player's hand.

/** @import {Seat, Table} from "./scene.js" */
/** @import {App} from "./state.js" */

import { board } from "./board.js";
import { face } from "./cards.js";
import { chatButton, latestChat } from "./chat.js";
import { classes, h } from "./dom.js";
import { result } from "./face_up.js";
import { avatar, chip, chips, clock, HELP, icon, MENU, name, statusMessage } from "./parts.js";
import { cardName, cardsIn, fill, label, written } from "./text.js";

const MOST_IN_A_ROW = 9; // on a phone, for each card to be wide enough to tap
const MOST_CHIPS_DRAWN = 8;

/** @param {App} app @param {Table} table */
export function table(app, table) {
  const { television } = app.state;
  return h(
    "main.table",
    { class: classes({ "my-turn": isMyTurn(app, table), watching: table.you === null }) },
    heading(app, table),
    seats(app, table),
    h("div.felt", {}, board(app, table.board, table.fitting)),
    !television && h("div.advice", {}, advice(app, table)),
    turnBar(app, table),
    table.you !== null && hand(app, table, app.play),
    table.result && result(app, table, table.result),
    !television && tools(app, table),
  );
}

/** While a result is on show, the table is that of the last round. @param {App} app @param {Table} table */
function isMyTurn({ scene, state }, table) {
  return scene.your_turn && !table.result && !state.cutOff;
}

/**
 * One message, in a row that is kept for it, so that it covers no card.
 * @param {App} app @param {Table} table
 */
function advice(app, table) {
  const { scene } = app;
  if (table.result || scene.front) return null;
  const teaching = table.teaching || table.forced_pass;
  const forTheMove =
    statusMessage(app) || (teaching && h("p.teaching", {}, written(app, teaching)));
  const bubble = latestChat(app);
  const latest = table.role || scene.log.filter((line) => line.kind === "move").at(-1)?.text;
  const otherwise = latest && h("p.latest", {}, written(app, latest));
  return (
    (scene.your_turn || app.state.linkDown ? forTheMove || bubble : bubble || forTheMove) ||
    otherwise
  );
}

/** @param {App} app @param {Table} table */
function heading({ words }, table) {
  const { pot } = table.board;
  const pile = Array.from({ length: Math.min(pot, MOST_CHIPS_DRAWN) }, chip);
  return h(
    "header.heading",
    {},
    h(
      "h1",
      {},
      h("span", { translate: "no" }, table.private ? words.sixes : table.code),
      h("span.faint", {}, ` · ${table.round}`),
    ),
    h("p.pot", {}, h("span.pile", {}, pile), `${words.pot} `, h("b", {}, pot)),
  );
}

/** In the order of play, from the player's left. @param {App} app @param {Table} table */
export function seats(app, table) {
  const { seats, you } = table;
  const order = seats.map((_, n) => (n + (you ?? -1) + 1) % seats.length).filter((n) => n !== you);
  return h(
    "ul.seats",
    { "aria-label": app.words.players, vars: { count: order.length } },
    order.map((n) => seat(app, table, seats[n], n)),
  );
}

/** @param {App} app @param {Table} table @param {Seat} seat @param {number} number */
function seat(app, table, seat, number) {
  const toMove = table.turn?.seat === number;
  const last = { class: classes({ passed: seat.passed }) };
  const backs = Array.from({ length: seat.cards }, () => h("i"));
  return h(
    "li.seat",
    {
      key: number,
      class: classes({ "to-move": toMove, absent: seat.absent }),
      "data-seat": number,
      "aria-current": toMove,
    },
    avatar(seat.name),
    name(seat.name),
    h(
      "span.backs",
      { role: "img", "aria-label": fill(app.words.cards, { n: seat.cards }) },
      h("span.fan", {}, backs),
      seat.cards,
    ),
    chips(app, seat.chips),
    h(
      "span.lately",
      {},
      h("span.last.in-full", last, written(app, seat.last_action)),
      h("span.last.in-brief", last, inBrief(app, seat)),
      h("span.tags", {}, seat.tags.join(" · ")),
    ),
  );
}

/** A narrow seat has room for one thing. @param {App} app @param {Seat} seat */
function inBrief(app, seat) {
  const [played] = cardsIn(app.words, seat.last_action);
  if (seat.absence) return seat.absence;
  if (seat.passed) return app.words.passed;
  return played ? label(app, played) : seat.tags.at(-1);
}

/** @param {App} app @param {Table} table */
function whoseTurn(app, table) {
  const { turn } = table;
  if (isMyTurn(app, table)) return h("span", {}, app.words.your_turn);
  if (!turn || turn.paused || app.state.cutOff || turn.seat === table.you || table.away)
    return null;
  return h("span.name", {}, fill(app.words.whose_turn, { name: table.seats[turn.seat].name }));
}

/** @param {App} app @param {Table} table */
function turnBar(app, table) {
  const { words, state } = app;
  const { turn, you } = table;
  const left = turn?.ends_at && !state.cutOff ? Math.max(0, turn.ends_at - state.now) : null;
  const mine = isMyTurn(app, table);
  const whose = whoseTurn(app, table);
  const takeBack = () => app.send({ type: "StandIn", wanted: false });
  return h(
    "div.turn-bar",
    { "data-seat": you, class: classes({ hurry: mine && left !== null && left < 10 }) },
    h("p.whose", {}, whose, whose && clock(app, turn?.ends_at ?? null)),
    table.away && h("button.small", { onclick: takeBack }, words.take_seat_back),
    table.forced_pass &&
      h("button.small", { key: "pass", onclick: () => app.play(null) }, words.pass_),
    you !== null &&
      !(table.away && mine) &&
      h(
        "p.me",
        {},
        !table.away && !table.forced_pass && name(table.seats[you].name),
        chips(app, table.seats[you].chips),
      ),
    turn &&
      left !== null &&
      h("i.time-left", { key: turn.number, vars: { left: left / turn.seconds } }),
  );
}

/** @param {App} app @param {Table} table @param {(card: string) => void} play */
export function hand(app, table, play) {
  const count = table.hand.length;
  // By the deal and not by what is left, so that the felt keeps its size through a round.
  const dealt = (4 * table.board.columns[0].cards.length) / table.seats.length;
  const behind = count > MOST_IN_A_ROW ? Math.floor(count / 2) : 0;
  const cards = table.hand.map((card, n) => {
    const fits = table.fitting.includes(card);
    const playable = table.playable.includes(card) && !app.state.justTapped && !app.state.linkDown;
    const [first, inRow] = n < behind ? [0, behind] : [behind, count - behind];
    return h(
      "button.card",
      {
        key: card,
        class: classes({ fits, hinted: card === table.hinted, next: card === table.next_card }),
        "data-card": card,
        "aria-label": cardName(app.words, card),
        "aria-disabled": playable ? null : "true",
        vars: {
          "from-middle": n - (count - 1) / 2,
          "from-row-middle": n - first - (inRow - 1) / 2,
          behind: Number(n < behind),
        },
        onclick: () => play(card),
      },
      face(app, card),
    );
  });
  const vars = { count, "longest-row": count - behind };
  const props = { class: classes({ large: dealt > MOST_IN_A_ROW }), role: "group", vars };
  return h("div.hand", { ...props, "aria-label": app.words.hand }, cards);
}

/** @param {App} app @param {Table} table */
function tools(app, table) {
  const { words, send } = app;
  /** @param {string} key @param {string} label @param {() => void} onclick */
  const tool = (key, label, onclick) =>
    h("button.tool", { key, onclick }, icon(key), h("span", {}, label));
  return h(
    "nav.tools",
    {},
    table.hints &&
      table.you !== null &&
      tool("hint", words.hint, () => send({ type: "AskForHint" })),
    table.chat && chatButton(app, "tool"),
    tool("rules", words.rules, () => send(HELP)),
    tool("menu", words.menu, () => send(MENU)),
  );
}
