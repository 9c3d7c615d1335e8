// Shortcuts, and where the focus goes. Tab, Enter and Space work on every button without this.

/** @import {Intent, Scene, Words} from "./scene.js" */
/** @import {App} from "./state.js" */

import { HELP, MENU } from "./parts.js";
import { hasChat, pageOf } from "./state.js";

const TYPING_MS = 1500; // for which the next key still belongs to the same card
/** @type {Record<string, number>} */
const ARROWS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };
/** @type {Record<string, Intent>} */
const IN_REVIEW = {
  ArrowLeft: { type: "Step", moves: -1, rounds: 0 },
  ArrowRight: { type: "Step", moves: 1, rounds: 0 },
  ArrowUp: { type: "Step", moves: 0, rounds: -1 },
  ArrowDown: { type: "Step", moves: 0, rounds: 1 },
  t: { type: "TryAgain" },
  Escape: { type: "Back" },
};
/** @type {Record<string, Intent>} */
const AT_TABLE = {
  "?": HELP,
  t: { type: "AskForHint" },
  "+": { type: "Hurry", faster: true },
  "-": { type: "Hurry", faster: false },
  Escape: MENU,
};

let [typed, typedAt] = ["", 0];

/** Returns whether the key was ours. @param {App} app @param {KeyboardEvent} event */
export function press(app, event) {
  const { key, target } = event;
  const { scene, state } = app;
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return false;
  if (key === "Enter" && event.repeat) return true; // A held key must not play card after card.
  if (key === "Escape" && (state.chatOpen || (target instanceof Element && target.id === "say"))) {
    app.showChat(false);
    return true;
  }
  if (target instanceof HTMLInputElement && key !== "Escape") return false;
  if (withoutCapsLock(key) === "x" && scene.notification) {
    return sent(app, { type: "Dismiss", number: scene.notification.number });
  }
  if (key === "/" && hasChat(scene)) {
    app.showChat(true);
    return true;
  }
  if (scene.front?.type === "Review") return sent(app, IN_REVIEW[withoutCapsLock(key)]);
  if (scene.front?.type === "Puzzle") return inPuzzle(app, event);
  const page = pageOf(scene);
  if (!page) return atTable(app, event);
  if (key === "ArrowUp" || key === "ArrowDown") return moveFocus(".choice", ARROWS[key]);
  return key === "Escape" && ["Back", "Open"].includes(page.back.type) && sent(app, page.back);
}

/** @param {string} key */
function withoutCapsLock(key) {
  return key.length === 1 ? key.toLowerCase() : key;
}

/** @param {App} app @param {Intent | undefined} intent */
function sent(app, intent) {
  if (intent) app.send(intent);
  return Boolean(intent);
}

/** @param {App} app @param {KeyboardEvent} event */
function atTable(app, event) {
  const { key, target } = event;
  const { table } = app.scene;
  if (!table) return false;
  if (key in ARROWS) return moveFocus(".hand .fits", ARROWS[key]);
  if (key === "Enter" && !(target instanceof HTMLButtonElement)) {
    if (table.result) app.send({ type: "GoOn" });
    else if (table.forced_pass) app.play(null);
    return moveFocus(".hand .fits", 1) || true;
  }
  if (sent(app, AT_TABLE[withoutCapsLock(key)])) return true;
  return typeCard(app, event, app.play);
}

/** @param {App} app @param {KeyboardEvent} event */
function inPuzzle(app, event) {
  if (event.key === "Escape") return sent(app, { type: "Back" });
  if (event.key in ARROWS) return moveFocus(".hand .fits", ARROWS[event.key]);
  return typeCard(app, event, (card) => app.send({ type: "Choose", card }));
}

/** @param {App} app @param {KeyboardEvent} event @param {(card: string) => void} play */
function typeCard(app, { key, timeStamp }, play) {
  if (key.length > 1) return false;
  typed = (timeStamp - typedAt < TYPING_MS ? typed : "") + key.toLowerCase();
  typedAt = timeStamp;
  const card = cardTyped(app.words, typed);
  if (!card) return false;
  typed = "";
  play(card);
  return true;
}

/** The one that the text ends in, so that a slip spoils nothing. @param {Words} words @param {string} text */
function cardTyped({ ranks, suits }, text) {
  const suit = Object.keys(suits).find((each) => text.endsWith(suits[each].short));
  const before = text.slice(0, -1);
  const rank = Object.keys(ranks).find((each) => before.endsWith(ranks[each].short.toLowerCase()));
  const orAce = rank ?? (before.endsWith("1") && "A");
  return suit && orAce && orAce + suit;
}

/** @param {string} selector @param {number} step */
function moveFocus(selector, step) {
  const all = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);
  const place = all.findIndex((each) => each === document.activeElement);
  all.at((place < 0 ? Math.min(0, step) : place + step) % all.length)?.focus();
  return all.length > 0;
}

/** To a new page's field or title, and to a card when it is time for one. @param {Scene | null} before @param {Scene} now */
export function placeFocus(before, now) {
  /** @param {Scene | null} scene */
  const where = (scene) => (scene?.front?.type === "Page" ? scene.front.id : scene?.front?.type);
  /** @param {string} selector */
  const focus = (selector) =>
    /** @type {HTMLElement | null} */ (document.querySelector(selector))?.focus({
      preventScroll: true,
    });
  const active = document.activeElement;
  if (active?.id === "say") return;
  if (now.front && where(now) !== where(before)) {
    focus(pageOf(now)?.question ? "#answer" : ".page h1, .review h1, .puzzle h1");
  } else if (now.front?.type === "Puzzle" && now.front !== before?.front) {
    focus(now.front.answer ? ".onward .primary" : ".puzzle h1");
  } else if (matchMedia("(hover: none)").matches) {
    // With no keyboard, a ring round one card would only look like advice.
  } else if (!now.front && now.table?.hinted && now.table.hinted !== before?.table?.hinted) {
    focus(".hand .hinted");
  } else if (
    !now.front &&
    now.your_turn &&
    (active === document.body || active?.matches(".hand :not(.fits)"))
  ) {
    focus(".hand .fits");
  }
}
