// A card's face, in either deck. Its rank and suit are along the top, where a pile leaves them seen.

/** @import {App} from "./state.js" */
/** @import {View} from "./dom.js" */

import { h } from "./dom.js";

/** For each number, the heights of the pips in both outer columns, and of those between. */
const PIPS = /** @type {Record<string, number[][]>} */ ({
  2: [[], [66, 112]],
  3: [[], [60, 89, 118]],
  4: [[64, 114], []],
  5: [[64, 114], [89]],
  6: [[59, 89, 119], []],
  7: [[59, 89, 119], [74]],
  8: [
    [59, 89, 119],
    [74, 104],
  ],
  9: [[56, 78, 100, 122], [89]],
  10: [
    [56, 78, 100, 122],
    [67, 111],
  ],
});

/** @param {string} card */
export const rankOf = (card) => card.slice(0, -1);

/** @param {string} card */
export const suitOf = (card) => card.slice(-1);

/** @param {string} symbol @param {number} x @param {number} y the middle @param {number} size */
function drawing(symbol, x, y, size) {
  return h("use", {
    href: `#${symbol}`,
    x: x - size / 2,
    y: y - size / 2,
    width: size,
    height: size,
  });
}

/** @param {App} app @param {string} card @param {number} x @param {number} y @param {number} size */
export function suit(app, card, x, y, size) {
  const deck = app.scene.style.spanish_deck ? "spanish" : "french";
  return drawing(`${deck}-${suitOf(card)}`, x, y, size);
}

/** @param {App} app @param {string} card @param {number} y of the middle */
function index(app, card, y) {
  const rank = app.words.ranks[rankOf(card)].short;
  const narrow = rank.length > 1 ? { textLength: 42, lengthAdjust: "spacingAndGlyphs" } : {};
  return [
    h("text", { x: 8, y: y + 14, ...narrow }, rank),
    suit(app, card, rank.length > 1 ? 68 : 56, y, 28),
  ];
}

/** @param {App} app @param {string} card @returns {View} */
export function face(app, card) {
  return h(
    "svg.face",
    { class: `suit-${suitOf(card)}`, viewBox: "0 0 100 140", "aria-hidden": true },
    index(app, card, 23),
    middle(app, card),
  );
}

/**
 * The outline of a card that the table is waiting for.
 * @param {App} app @param {string} card
 * @param {boolean} low whether only its foot shows, from under a column
 */
export function outline(app, card, low) {
  return h(
    "svg.outline",
    { class: low ? "low" : "", viewBox: "0 0 100 140", "aria-hidden": true },
    h("g.head", {}, index(app, card, 23)),
    h("g.foot", {}, index(app, card, 119)),
  );
}

/** @param {App} app @param {string} card */
function middle(app, card) {
  const queen = app.scene.style.spanish_deck ? "knight" : "queen";
  const figure = { J: "jack", Q: queen, K: "king" }[rankOf(card)];
  if (figure) {
    const frame = h("rect.frame", { x: 10, y: 47, width: 80, height: 83, rx: 7 });
    return [frame, drawing(figure, 50, 87, 64)];
  }
  const one = suit(app, card, 50, 90, 62);
  if (rankOf(card) === "A") return one;
  // The style sheet chooses by the card's size: small pips are a blur.
  return [h("g.one", {}, one), h("g.pips", {}, pips(app, card))];
}

/** @param {App} app @param {string} card */
function pips(app, card) {
  const [outer, between] = PIPS[rankOf(card)];
  const size = outer.length > 3 ? 20 : outer.length ? 24 : 27;
  /** @param {number} x @param {number[]} heights */
  const column = (x, heights) => heights.map((y) => suit(app, card, x, y, size));
  return [column(24, outer), column(50, between), column(76, outer)];
}
