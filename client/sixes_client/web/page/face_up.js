// Every hand face up: at the end of a round, and in a review.

/** @import {OpenHand, Result, Review, Table} from "./scene.js" */
/** @import {App} from "./state.js" */

import { board } from "./board.js";
import { classes, h } from "./dom.js";
import { chips, iconButton, name, statusMessage } from "./parts.js";
import { label, spoken, written } from "./text.js";

/** @param {App} app @param {Table} table @param {Result} result */
export function result(app, table, { hands, teaching, review, can_go_on }) {
  const { words, send } = app;
  const goOn = { key: "go on", "aria-disabled": !can_go_on, onclick: () => send({ type: "GoOn" }) };
  return h(
    "section.result",
    {},
    h(
      "div.panel",
      { tabindex: 0 },
      h("h2", {}, written(app, table.outcome)),
      openHands(app, hands),
      !app.scene.front && statusMessage(app),
      teaching && h("p", {}, teaching),
      table.deal_check && h("p.alarm", {}, table.deal_check.text),
      !app.state.television &&
        h(
          "div.buttons",
          {},
          review && h("button.button", { onclick: () => send(review) }, words.review),
          h("button.button.primary", goOn, words.go_on),
        ),
    ),
  );
}

/** @param {App} app @param {OpenHand[]} hands */
function openHands(app, hands) {
  const rows = hands.map(({ name: who, chips: held, change, cards, won, moved_last }) =>
    h(
      "li.open-hand",
      { class: classes({ won, "moved-last": moved_last }) },
      name(who),
      h(
        "span.held",
        {},
        cards.map((card) => label(app, card)),
      ),
      h(
        "span.change",
        { class: change > 0 ? "gain" : "" },
        change ? `${change > 0 ? "+" : "−"}${Math.abs(change)}` : "",
      ),
      chips(app, held),
    ),
  );
  return h("ul.open-hands", {}, rows);
}

/** A phone has room for one hand beside a long reason, and the reason is about this one.
 * @param {Review} review */
function ownFirst({ hands, you }) {
  return [...hands.slice(you ?? 0), ...hands.slice(0, you ?? 0)];
}

/** @param {App} app @param {Review} review */
export function review(app, review) {
  const { words, send } = app;
  const { moves, made } = review;
  const isMistake = moves[made - 1]?.mistake;
  /** @param {number} moves @param {number} rounds */
  const step = (moves, rounds) => () => send({ type: "Step", moves, rounds });
  /** From the start, since earlier steps may still be on their way. @param {InputEvent} event */
  const slide = (event) => {
    step(-moves.length, 0)();
    step(/** @type {HTMLInputElement} */ (event.target).valueAsNumber, 0)();
  };
  const mistakes = moves.map(
    (move, n) => move.mistake && h("i.mistake", { vars: { at: (n + 1) / moves.length } }),
  );
  const slider = h("input", {
    type: "range",
    max: moves.length,
    valueAsNumber: made,
    "aria-label": words.move,
    "aria-valuetext": spoken(words, review.commentary),
    onchange: slide,
  });
  return h(
    "main.review",
    {},
    h(
      "header.heading",
      {},
      iconButton("back", words.back, () => send({ type: "Back" })),
      h("h1", { tabindex: -1 }, review.title),
      review.can_try_again &&
        h("button.small.primary", { onclick: () => send({ type: "TryAgain" }) }, words.try_again),
    ),
    h("div.felt", {}, board(app, review.board)),
    h(
      "div.notes-on-move",
      // Each mistake gets a new element, so that its reason is not scrolled out of sight.
      { key: isMistake ? review.title : "notes", tabindex: 0 },
      statusMessage(app),
      h("p.commentary", { class: isMistake ? "mistaken" : "" }, written(app, review.commentary)),
      openHands(app, ownFirst(review)),
    ),
    h(
      "nav.steps",
      {},
      h("div.slider", {}, mistakes, slider),
      iconButton("first", words.previous_round, step(0, -1)),
      iconButton("back", words.previous_move, step(-1, 0)),
      review.has_mistakes &&
        h("button.small", { onclick: () => send({ type: "NextMistake" }) }, words.next_mistake),
      iconButton("next", words.next_move, step(1, 0)),
      iconButton("last", words.next_round, step(0, 1)),
    ),
  );
}
