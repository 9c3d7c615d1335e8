// The gateway's sentences: filling their blanks, and showing or speaking the cards in them.

/** @import {Words} from "./scene.js" */
/** @import {Child} from "./dom.js" */
/** @import {App} from "./state.js" */

import { rankOf, suit, suitOf } from "./cards.js";
import { h } from "./dom.js";

const FIRST_MARK = 0xe000;
const A_MARK = /([\ue000-\ue033])/;

/**
 * @param {string} sentence
 * @param {Record<string, string | number>} values
 */
export function fill(sentence, values) {
  return sentence.replace(/\{(\w+)\}/g, (_, name) => isolated(String(values[name])));
}

/** A name that runs from right to left must not turn the words around it. @param {string} text */
function isolated(text) {
  return /[\u0590-\u08ff]/.test(text) ? `\u2068${text}\u2069` : text;
}

/** @param {Words} words @param {string} card */
export function cardName(words, card) {
  const [rank, suit] = [words.ranks[rankOf(card)], words.suits[suitOf(card)]];
  return fill(words.card, { rank: rank.name, suit: suit.name });
}

/** In a sentence, a card is one private-use character. @param {Words} words @param {string} mark */
function cardMarked(words, mark) {
  const [number, ranks] = [mark.charCodeAt(0) - FIRST_MARK, words.rank_order];
  return ranks[number % ranks.length] + Object.keys(words.suits)[Math.floor(number / ranks.length)];
}

/** @param {Words} words @param {string} text @returns {string[]} */
export function cardsIn(words, text) {
  return [...text].filter((each) => A_MARK.test(each)).map((mark) => cardMarked(words, mark));
}

/** @param {Words} words @param {string} text */
export function spoken(words, text) {
  const parts = text.split(A_MARK);
  return parts.map((part, n) => (n % 2 ? cardName(words, cardMarked(words, part)) : part)).join("");
}

/** @param {App} app @param {string} text @returns {Child} */
export function written(app, text) {
  return text
    .split(A_MARK)
    .map((part, n) => (n % 2 ? label(app, cardMarked(app.words, part)) : part));
}

/** A card as small as a word. @param {App} app @param {string} card */
export function label(app, card) {
  return h(
    "span.label",
    {
      class: `suit-${suitOf(card)}`,
      role: "img",
      "aria-label": cardName(app.words, card),
      translate: "no",
    },
    app.words.ranks[rankOf(card)].short,
    h("svg", { viewBox: "0 0 100 100" }, suit(app, card, 50, 50, 100)),
  );
}
