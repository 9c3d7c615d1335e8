// The page only draws: scenes come from the gateway, and intents go back.

/** @import {File, Intent, Update} from "./scene.js" */
/** @import {App} from "./state.js" */

import { keepAddress, wentBack } from "./address.js";
import { callAttention } from "./attention.js";
import { copy } from "./copy.js";
import { classes, render } from "./dom.js";
import { placeFocus, press } from "./keyboard.js";
import { Link } from "./link.js";
import { measureTable, measureWindow } from "./measure.js";
import { prepareMotion } from "./motion.js";
import { noScene, screen } from "./screen.js";
import { hasSheet, State } from "./state.js";
import { stayAwake } from "./wake_lock.js";

const DOUBLE_TAP_MS = 400;
const READING_MS = 8000;
const FOR_A_YEAR = "max-age=31536000; path=/; samesite=lax";

const html = document.documentElement;
const root = /** @type {HTMLElement} */ (document.getElementById("app"));
const prefersLight = matchMedia("(prefers-color-scheme: light)");
const prefersStillness = matchMedia("(prefers-reduced-motion: reduce)");
const hasRoomForChat = matchMedia("(min-width: 62.5em) and (min-height: 32.51em)"); // See pages.css.
const state = new State();
const link = new Link(
  hear,
  (unreachable) => {
    if (state.unanswered) sayNotConnected();
    state.linkDown = true;
    state.unreachable = unreachable;
    draw();
  },
  () => {
    state.waiting = true;
    draw();
  },
);

/** @returns {App | null} */
function currentApp() {
  const { scene, words, parting } = state;
  return scene && !parting?.final ? { scene, state, words, send, play, say, showChat } : null;
}

/** @param {Update} update */
function hear(update) {
  if (update.version && update.version !== html.dataset.version) {
    location.reload(); // The server has been upgraded.
    return;
  }
  const before = state.scene;
  state.take(update);
  const hasSignedIn = state.scene?.player !== before?.player;
  // What a screen reader was given belongs to the last player.
  if (hasSignedIn) document.getElementById("announcements")?.replaceChildren();
  if ((update.version || hasSignedIn) && !update.parting && !state.television) {
    // An earlier socket may have swallowed anything.
    state.reportedRead = 0;
    state.unsent.splice(0).forEach((intent) => link.send(intent));
    state.outbox.lines.forEach((line) => link.send(line));
  }
  // The gateway then writes the next load's first words in this language.
  if (update.words) document.cookie = `sixes-language=${update.words.language}; ${FOR_A_YEAR}`;
  const now = state.scene;
  const moving = before?.table && now?.table && !now.front && !update.version && wantsMotion();
  const move = moving && before.table && now.table && prepareMotion(before.table, now.table);
  draw();
  if (move) move();
  if (update.file) download(update.file);
  if (!now || state.parting) return;
  if (!state.television) placeFocus(before, now);
  if (before && !update.version) callAttention(state.words, before, now);
}

function wantsMotion() {
  return Boolean(state.scene?.style.motion) && !prefersStillness.matches;
}

function draw() {
  const app = currentApp();
  const style = state.scene?.style;
  const light = style?.background
    ? style.background === "light"
    : prefersLight.matches && !state.television;
  const { television } = state;
  html.lang = state.words.language;
  html.className = classes({
    light,
    television,
    still: !wantsMotion(),
    spanish: style?.spanish_deck,
  });
  html.dataset.theme = style?.theme;
  document.title = app && !state.cutOff ? app.scene.title : state.words.sixes;
  render(root, [app ? screen(app) : noScene(state, () => link.open())]);
  measureTable();
  stayAwake(television || Boolean(app?.scene.table?.deal || app?.scene.table?.result));
  if (app) keepAddress(app);
  reportChatRead();
}

/** The gateway counts unread lines, so that the count outlasts a reload. */
function reportChatRead() {
  const last = state.scene?.unread.at(-1);
  const inSight = !document.hidden && document.getElementById("say")?.offsetParent;
  if (!last || !inSight || state.linkDown || last === state.reportedRead) return;
  state.reportedRead = last;
  link.send({ type: "ChatRead" });
}

/** @param {string} text */
function say(text) {
  if (!text.trim() || !state.scene) return;
  link.send(state.outbox.add(text, state.scene.room));
  draw();
}

/** @param {Intent} intent */
function send(intent) {
  if (intent.type === "Copy") copy(intent.text);
  if (state.linkDown) doWithoutLink(intent);
  else link.send(intent);
  state.unanswered = !state.linkDown;
  if (intent.type === "GoOn") holdCards(); // Its button lies over the next hand.
}

/** Put away what the page can put away by itself, and otherwise say why not. @param {Intent} intent */
function doWithoutLink(intent) {
  const { scene } = state;
  if (!scene || intent.type === "Copy") return;
  if (intent.type === "Dismiss") {
    state.scene = { ...scene, notification: null };
    state.unsent.push(intent);
  } else if (["Back", "ToHand"].includes(intent.type) && hasSheet(scene)) {
    state.scene = { ...scene, front: null, depth: 0, status_message: "" };
    state.unsent.push({ type: "ToHand" });
  } else {
    sayNotConnected();
  }
  draw();
}

function sayNotConnected() {
  const { scene, words } = state;
  state.unanswered = false;
  if (!scene) return;
  const status_messages = scene.status_messages + 1;
  state.scene = { ...scene, status_message: words.not_connected, status_messages };
}

/** @param {string | null} card */
function play(card) {
  const { scene } = state;
  if (state.justTapped || !scene) return;
  send({ type: "Play", card, turn: scene.table?.turn?.number ?? null });
  if (!card || scene.table?.fitting.includes(card)) holdCards();
}

/** The next turn can open between two taps, with another card under the finger. */
function holdCards() {
  state.justTapped = true;
  draw();
  setTimeout(() => {
    state.justTapped = false;
    draw();
  }, DOUBLE_TAP_MS);
}

/** @param {boolean} open */
function showChat(open) {
  const field = document.getElementById("say");
  state.chatOpen = open && !hasRoomForChat.matches;
  draw();
  // A phone's keyboard waits for a tap on the box, since a quick reply may be all that is wanted.
  if (!open) field?.blur();
  else if (!matchMedia("(hover: none)").matches) field?.focus();
}

/** @param {File} file */
function download({ name, text }) {
  const type = name.endsWith(".csv") ? "text/csv" : "application/json";
  const href = URL.createObjectURL(new Blob([text], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function fitWindow() {
  state.chatOpen &&= !hasRoomForChat.matches;
  measureWindow();
  draw();
}

/** Whether anything on the screen changes with time alone. */
function hasClock() {
  const { scene } = state;
  return Boolean(scene?.turn_ends_at || scene?.table?.turn?.ends_at || scene?.unread.length);
}

/** Nobody scrolls a television, and a tournament's standings can be long. */
function turnThePage() {
  // The figures scroll in a box of their own, so that the lines above them stay.
  for (const box of document.querySelectorAll(".scroll, .lines > .figures")) {
    if (box.querySelector(".podium")) continue; // The winner stays in sight.
    const atEnd = box.scrollTop + box.clientHeight >= box.scrollHeight - 1;
    const top = atEnd ? 0 : box.scrollTop + 0.7 * box.clientHeight;
    box.scrollTo({ top, behavior: wantsMotion() ? "smooth" : "instant" });
  }
}

addEventListener("keydown", (event) => {
  const app = currentApp();
  if (app && press(app, event)) event.preventDefault();
});
addEventListener("popstate", () => {
  const app = currentApp();
  if (app) wentBack(app);
});
document.addEventListener("visibilitychange", draw);
addEventListener("resize", fitWindow);
window.visualViewport?.addEventListener("resize", fitWindow);
window.visualViewport?.addEventListener("scroll", fitWindow);
prefersLight.addEventListener("change", draw);
prefersStillness.addEventListener("change", draw);
setInterval(() => hasClock() && !document.hidden && draw(), 1000);

if (state.television) setInterval(turnThePage, READING_MS);

// This fails in a browser that is too old, and `too_old.js` then finds the page empty.
if (![].at) throw new Error("This browser is too old.");
measureWindow();
draw();
link.open();
