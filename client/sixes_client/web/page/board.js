// The four columns on the felt. The style sheet stands them upright or lays them across.

/** @import {Board, Column} from "./scene.js" */
/** @import {App} from "./state.js" */

import { face, outline } from "./cards.js";
import { classes, h } from "./dom.js";
import { fill } from "./text.js";

/**
 * @param {App} app
 * @param {Board} board whose columns hold ranks, and not whole cards
 * @param {string[]} mine the player's cards that fit
 */
export function board(app, { columns }, mine = []) {
  const vars = { places: columns[0].cards.length };
  return h(
    "div.board",
    { vars },
    columns.map((each, n) => column(app, each, n, mine)),
  );
}

/** @param {App} app @param {Column} column @param {number} number @param {string[]} mine */
function column(app, column, number, mine) {
  const { suit, cards: ranks, down, fits, latest } = column;
  const places = ranks.map((rank, place) => {
    const [card, vars] = [rank + suit, { place }];
    if (down.includes(rank)) {
      const props = {
        key: card,
        class: classes({ latest: rank === latest }),
        "data-down": card,
        vars,
      };
      return h("span.place.card", props, face(app, card));
    }
    const low = place < ranks.indexOf(down[0]);
    const props = { key: `${card}?`, class: classes({ mine: mine.includes(card) }), vars };
    return fits.includes(rank) && h("span.place.wanted", props, outline(app, card, low));
  });
  return h(
    "div.column",
    { role: "img", "aria-label": inWords(app, column), vars: { number } },
    places,
  );
}

/** @param {App} app @param {Column} column */
function inWords({ words }, { suit: letter, down }) {
  const suit = words.suits[letter].name;
  const [low, high] = [down[0], down[down.length - 1]].map((rank) => words.ranks[rank]?.name);
  const sentence = [words.not_started, words.only][down.length] ?? words.from_to;
  return fill(sentence, { suit, rank: low, low, high });
}
