// A puzzle: a table that stands still, a card to choose, and then the answer.

/** @import {Puzzle} from "./scene.js" */
/** @import {App} from "./state.js" */

import { board } from "./board.js";
import { classes, h } from "./dom.js";
import { chip, iconButton, statusMessage } from "./parts.js";
import { hand, seats } from "./table.js";
import { written } from "./text.js";

/** @param {App} app @param {Puzzle} puzzle */
export function puzzle(app, { title, table, answer, is_right, choices, aside }) {
  const { words, send } = app;
  /** @param {string} card */
  const choose = (card) => send({ type: "Choose", card });
  const verdict = answer && (is_right ? "right" : "wrong");
  const buttons = choices.map(({ label, intent }) =>
    h("button.button.primary", { key: label, onclick: () => send(intent) }, label),
  );
  return h(
    "main.table.puzzle",
    { key: "puzzle", class: classes({ "my-turn": true, answered: answer }) },
    h(
      "header.heading",
      {},
      iconButton("back", words.back, () => send({ type: "Back" })),
      h("h1", { tabindex: -1 }, title),
      h("p.pot", { title: words.pot }, chip(), h("b", {}, table.board.pot)),
    ),
    seats(app, table),
    h("div.felt", {}, board(app, table.board, table.fitting)),
    h(
      "div.advice",
      {},
      statusMessage(app),
      (answer || !app.scene.status_message) &&
        h("p.teaching", { class: verdict }, written(app, answer || table.teaching)),
    ),
    hand(app, table, choose),
    h(
      "nav.onward",
      {},
      aside && h("button.button", { key: "aside", onclick: () => send(aside.intent) }, aside.label),
      buttons,
    ),
  );
}
