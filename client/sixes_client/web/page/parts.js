// Small things that several screens show.

/** @import {Grid, Intent} from "./scene.js" */
/** @import {Props} from "./dom.js" */
/** @import {App} from "./state.js" */

import { h } from "./dom.js";
import { fill, written } from "./text.js";

/** @type {Intent} */
export const MENU = { type: "Open", page: "menu", about: "" };
/** @type {Intent} */
export const HELP = { type: "Open", page: "help", about: "" };

// A flag, or a character with all that is joined to it. Firefox had no `Intl.Segmenter` until 2024.
const FIRST_SIGN = /\p{RI}{2}|[^\p{Cf}](?:[\p{M}\p{EMod}\u{e0020}-\u{e007f}]|\u200d\p{So})*/u;

/** @param {string} name */
export function icon(name) {
  return h("svg.icon", { "aria-hidden": true }, h("use", { href: `#i-${name}` }));
}

/** @param {string} name @param {string} label @param {() => void} onclick @param {Props} more */
export function iconButton(name, label, onclick, more = {}) {
  return h(
    "button.round",
    { key: name, "aria-label": label, title: label, onclick, ...more },
    icon(name),
  );
}

export function chip() {
  return h("svg.chip", { "aria-hidden": true }, h("use", { href: "#chip" }));
}

/** @param {App} app @param {number} n */
export function chips(app, n) {
  return h("span.chips", { role: "img", "aria-label": fill(app.words.chips, { n }) }, chip(), n);
}

/** Names may be in any script, and must not turn the text around them. @param {string} text */
export function name(text) {
  return h("bdi.name", { translate: "no" }, text);
}

/** The same name has the same colour on every screen. @param {string} text */
export function avatar(text) {
  const letters = [...text];
  const initial = text.match(FIRST_SIGN)?.[0].toUpperCase();
  const sum = letters.reduce((sum, each) => (sum * 131 + (each.codePointAt(0) ?? 0)) % 9973, 0);
  const hue = (sum * 137) % 360;
  return h("span.avatar", { "aria-hidden": true, translate: "no", vars: { hue } }, initial);
}

/** @param {App} app @param {string} link */
export function qrCode({ state, words }, link) {
  if (!link || !state.qrCode) return null;
  const { side, path } = state.qrCode;
  const props = { viewBox: `0 0 ${side} ${side}`, role: "img", "aria-label": words.scan };
  return h("svg.qr-code", props, h("path", { d: path }));
}

/** @param {Grid} grid */
export function grid({ title, headings, rows, you }) {
  // Names and other words go to the left, and take the room. Figures go to the right.
  const kinds = headings.map((_, n) =>
    rows.some((row) => /\p{L}/u.test(row[n])) ? "words" : "figure",
  );
  const table = h(
    "table.grid",
    {},
    title && h("caption", {}, title),
    h(
      "thead",
      {},
      h(
        "tr",
        {},
        headings.map((text, n) => h(text ? "th" : "td", { class: kinds[n] }, text)),
      ),
    ),
    h(
      "tbody",
      {},
      rows.map((row, place) =>
        h(
          "tr",
          { class: place === you ? "you" : "" },
          row.map((text, n) => h("td", { class: kinds[n], translate: "no" }, text)),
        ),
      ),
    ),
  );
  return h("div.figures", { vars: { columns: headings.length } }, table);
}

/** @param {App} app @param {number | null} endsAt */
export function clock({ state, words }, endsAt) {
  if (endsAt === null) return null;
  const seconds = Math.ceil(Math.max(0, endsAt - state.now));
  return h("span.clock", {}, ` · ${fill(words.seconds, { n: seconds })}`);
}

/** The answer to the last thing tried. @param {App} app */
export function statusMessage(app) {
  const { status_message, status_messages } = app.scene;
  return (
    status_message &&
    h(
      "p.status-message",
      { key: `status message ${status_messages}` },
      written(app, status_message),
    )
  );
}
