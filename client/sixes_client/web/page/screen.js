// Which parts make up the screen now.

/** @import {App, State} from "./state.js" */
/** @import {Child} from "./dom.js" */

import { chat } from "./chat.js";
import { classes, h } from "./dom.js";
import { review } from "./face_up.js";
import { page } from "./pages.js";
import { clock, grid, iconButton, qrCode } from "./parts.js";
import { puzzle } from "./puzzle.js";
import { hasChat, hasSheet, pageOf } from "./state.js";
import { table } from "./table.js";
import { fill, written } from "./text.js";

/** @param {App} app @returns {Child} */
export function screen(app) {
  const { front, table: live } = app.scene;
  const sheet = front?.type === "Page" && hasSheet(app.scene);
  const atTable = live && (!front || sheet);
  const side = app.state.television ? joining(app) : (atTable || hasChat(app.scene)) && chat(app);
  const main = atTable ? table(app, live) : inFront(app);
  const chatting = app.state.chatOpen;
  return [
    holdup(app),
    notification(app),
    turnCall(app),
    h(
      "div.layers",
      {},
      h("div.screen", { inert: sheet, class: classes({ chatting }) }, main, side),
      sheet && page(app, front, true),
    ),
  ];
}

/** @param {App} app */
function inFront(app) {
  const { front } = app.scene;
  if (front?.type === "Page") return page(app, front, false);
  if (front?.type === "Review") return review(app, front);
  return front && puzzle(app, front);
}

/** A turn that something covers shows above everything, and leads back to the hand. @param {App} app */
function turnCall(app) {
  const { scene, words } = app;
  if (!scene.your_turn || app.state.cutOff || !(scene.front || scene.table?.result)) return null;
  return h(
    "button.turn-call",
    { onclick: () => app.send({ type: "ToHand" }) },
    h("span.whose", {}, words.your_turn, clock(app, scene.turn_ends_at)),
    h("span.small", {}, words.to_hand),
  );
}

/** It stays until it is put away, or is no longer true. @param {App} app */
function notification(app) {
  const line = app.scene.notification;
  if (!line) return null;
  const dismiss = () => app.send({ type: "Dismiss", number: line.number });
  return h(
    "section.unread",
    { key: `notification ${line.number}`, "aria-label": app.words.log },
    h("p", { tabindex: 0 }, written(app, line.text)),
    !app.state.television && iconButton("close", app.words.close, dismiss),
  );
}

/** Why nothing is moving. @param {App} app */
function holdup(app) {
  const { state, scene, words } = app;
  if (state.linkDown) return linkDown(state);
  if (state.waiting) return h("p.holdup", { role: "status" }, words.waiting);
  if (!scene.holdup) return null;
  const { text, alarm, retry_at } = scene.holdup;
  const again = retry_at !== null && ` ${words.reconnecting}`;
  return h("p.holdup", { role: "status", class: alarm ? "alarm" : "" }, written(app, text), again);
}

/** @param {State} state */
function linkDown({ parting, words, unreachable }) {
  const cause = parting?.text || (unreachable ? words.no_socket : words.link_lost);
  return h("p.holdup.alarm", { key: "down", role: "alert" }, `${cause} ${words.reconnecting}`);
}

/** Beside a television's table: how to join, and the score. @param {App} app */
function joining(app) {
  const { scene, words } = app;
  const shown = pageOf(scene);
  const place = shown?.code ? shown : scene.table;
  const link = place?.link ?? "";
  const code = place && scene.code;
  const score = !shown && scene.table?.score;
  return (
    code &&
    h(
      "aside.side.joining",
      {},
      link && h("h2", {}, words.scan),
      qrCode(app, link),
      h(
        "p.code",
        { "aria-label": fill(words.table, { code }), role: "img", translate: "no" },
        code,
      ),
      h("p.faint.link", { translate: "no" }, link.replace(/^https?:\/\//, "")),
      score && grid(score),
    )
  );
}

/** Before the first scene, or after the last. @param {State} state @param {() => void} comeBack */
export function noScene(state, comeBack) {
  const { parting, words } = state;
  const onclick = () => comeBack();
  return [
    state.linkDown && !parting?.final && linkDown(state),
    h(
      "main.no-scene",
      {},
      h("h1", { tabindex: -1 }, words.sixes),
      h("p", { role: "status" }, parting?.final ? parting.text : words.connecting),
      parting?.final && h("button.button.primary", { onclick }, words.play_here),
    ),
  ];
}
