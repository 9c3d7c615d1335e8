// The log and the chat: beside the table where there is room, and otherwise in the felt's place.

/** @import {Line} from "./scene.js" */
/** @import {App} from "./state.js" */

import { h } from "./dom.js";
import { grid, icon, iconButton, statusMessage } from "./parts.js";
import { hasChat } from "./state.js";
import { fill, written } from "./text.js";

const LINES_SHOWN = 80;
const MOVES_SHOWN = 6; // A whole round's would push the chat out of sight.
const BUBBLE_SECONDS = 8;
const LONGEST_LINE = 300;

/** @param {App} app */
export function chat(app) {
  const { scene, state, words } = app;
  const recent =
    (scene.log.at(-1)?.number ?? 0) - (state.chatOpen || scene.front ? 0 : MOVES_SHOWN);
  const lines = scene.log
    .filter(({ kind, number }) => (kind === "move" ? number > recent : kind !== "result"))
    .slice(-LINES_SHOWN);
  const score = !scene.front && scene.table?.score;
  return h(
    "aside.side",
    { "aria-label": words.chat },
    h(
      "header.heading",
      {},
      h("h2", {}, words.chat),
      iconButton("close", words.close, () => app.showChat(false)),
    ),
    score && grid(score),
    h(
      "div.log",
      { tabindex: 0, role: "region", "aria-label": words.log },
      h(
        "ol",
        {},
        lines.map((line) => h("li", { key: line.number, class: line.kind }, worded(app, line))),
        state.outbox.lines.map(({ key, text }) =>
          h("li.chat.unsent", { key }, fill(words.sending, { text })),
        ),
      ),
    ),
    scene.front && state.chatOpen && h("div.notes", {}, statusMessage(app)),
    hasChat(scene) && [quickReplies(app), form(app)],
  );
}

/** @param {App} app @param {Line} line */
function worded(app, { text, speaker }) {
  const rest = written(app, text.slice(speaker.length));
  return [speaker && h("b", { translate: "no" }, speaker), rest];
}

/** @param {App} app */
function quickReplies({ scene, say }) {
  const buttons = scene.replies.map((text) =>
    h("button.small", { key: text, onclick: () => say(text) }, text),
  );
  return h("div.replies", {}, buttons);
}

/** @param {App} app */
function form({ words, say, scene }) {
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    const form = /** @type {HTMLFormElement} */ (event.target);
    say(String(new FormData(form).get("line")));
    form.reset();
  };
  const about = { "aria-label": words.say, placeholder: words.say, maxlength: LONGEST_LINE };
  return h(
    "form.say",
    // A draft for one table must not be left for another table, or for another player.
    { key: `${scene.player} ${scene.room}`, onsubmit },
    h("input", {
      ...about,
      id: "say",
      name: "line",
      autocomplete: "off",
      enterkeyhint: "send",
      dir: "auto",
    }),
    h("button.round.primary", { "aria-label": words.send }, icon("send")),
  );
}

/** @param {App} app @param {"tool" | "round"} look */
export function chatButton(app, look) {
  const unread = app.state.unreadChat.length;
  return h(
    `button.${look}.chat-button`,
    { key: "chat", onclick: () => app.showChat(true) },
    icon("chat"),
    h("span", { class: look === "round" ? "unseen" : "" }, app.words.chat),
    unread > 0 && h("b.badge", {}, unread),
  );
}

/** For a moment, where the chat is out of sight. @param {App} app */
export function latestChat(app) {
  const { state } = app;
  const line = state.now - state.heardAt < BUBBLE_SECONDS && state.unreadChat.at(-1);
  return (
    line && h("p.bubble", { key: `line ${line.number}`, "aria-hidden": true }, worded(app, line))
  );
}
