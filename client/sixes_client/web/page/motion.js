// Cards and chips on the move. The screen is already as it will end, so nothing waits for this.

/** @import {Table} from "./scene.js" */

import { render } from "./dom.js";
import { chip } from "./parts.js";

const FLIGHT_MS = 340;
const EASING = "cubic-bezier(.2, .8, .3, 1)";
const MOST_CHIPS = 10;

/** @param {string} selector */
const find = (selector) => document.querySelector(selector);

/**
 * Call this before the new table is drawn, and what it returns after.
 * @param {Table} before @param {Table} now
 */
export function prepareMotion(before, now) {
  const move = now.last_move?.at === before.last_move?.at ? null : now.last_move;
  const seat = move && `[data-seat="${move.seat}"]`;
  // Quick bots can put down several cards between one scene and the next.
  const wasDown = cardsDown(before);
  const flights = cardsDown(now)
    .filter((card) => !wasDown.includes(card))
    .map((card) => {
      const player = card === move?.card && seat ? seat : ".seats";
      return {
        card,
        from: (find(`[data-card="${card}"]`) ?? find(player))?.getBoundingClientRect(),
      };
    });
  return () => {
    if (now.deal && now.deal !== before.deal) deal();
    for (const { card, from } of flights) if (from) fly(find(`[data-down="${card}"]`), from, 0);
    if (!move || !seat || (now.result && before.result)) return;
    if (move.paid) pay(find(seat), find(".pot"), move.paid, 0);
    if (move.won) pay(find(".pot"), find(seat), move.won, FLIGHT_MS);
  };
}

/** @param {Table} table */
function cardsDown({ board }) {
  return board.columns.flatMap(({ suit, down }) => down.map((rank) => rank + suit));
}

function deal() {
  const felt = find(".felt")?.getBoundingClientRect();
  if (felt) document.querySelectorAll("[data-card]").forEach((card, n) => fly(card, felt, 40 * n));
}

/** @param {Element | null} card @param {DOMRect} from @param {number} delay */
function fly(card, from, delay) {
  if (!card) return;
  const transform = `${shift(card.getBoundingClientRect(), from)} rotate(-12deg) scale(.7)`;
  const frames = [{ transform, opacity: 0 }, { opacity: 1, offset: 0.15 }, { transform: "none" }];
  card.animate(frames, { duration: FLIGHT_MS, delay, easing: EASING, fill: "backwards" });
}

/** @param {Element | null} payer @param {Element | null} payee @param {number} count @param {number} delay */
function pay(payer, payee, count, delay) {
  if (!payer || !payee) return;
  for (let n = 0; n < Math.min(count, MOST_CHIPS); n++) {
    const flying = document.body.appendChild(document.createElement("div"));
    flying.className = "flying";
    render(flying, [chip()]);
    const start = flying.getBoundingClientRect();
    const frames = [payer, payee].map((each) => ({
      transform: shift(start, each.getBoundingClientRect()),
      opacity: 1,
    }));
    const flight = flying.animate(frames, {
      duration: 1.5 * FLIGHT_MS,
      delay: delay + 50 * n,
      easing: EASING,
    });
    flight.onfinish = flight.oncancel = () => flying.remove();
  }
}

/** From one middle to another. @param {DOMRect} from @param {DOMRect} to */
function shift(from, to) {
  const x = to.x + to.width / 2 - from.x - from.width / 2;
  const y = to.y + to.height / 2 - from.y - from.height / 2;
  return `translate(${x}px, ${y}px)`;
}
