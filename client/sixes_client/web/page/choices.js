// A page's choices as buttons, switches and steppers, told apart by their shape alone.

/** @import {Choice, Page} from "./scene.js" */
/** @import {App} from "./state.js" */

import { classes, h } from "./dom.js";
import { icon, iconButton } from "./parts.js";
import { fill } from "./text.js";

const NEVER_URGED = ["leave", "seat"];

let lastClickedOn = "";

/** @param {App} app @param {Page} page */
export function choices(app, page) {
  if (!page.choices.length) return null;
  const rows = page.choices.map((each, n) => choice(app, page, each, n === (page.selected ?? 0)));
  return h("div.choices", {}, rows);
}

/** @param {App} app @param {Page} page @param {Choice} choice @param {boolean} selected */
function choice(app, page, { label, intent, value, steps, theirs, name, about }, selected) {
  /** @param {MouseEvent} event */
  const onclick = (event) => {
    // The second half of a double tap must not answer the page that the first half opened.
    if (event.detail < 2 || lastClickedOn === page.id) app.send(intent);
    if (event.detail < 2) lastClickedOn = page.id;
  };
  const key = label;
  const explanation = about && h("small.about", {}, about);
  const text = h(
    "span.text",
    {},
    h("span", { class: theirs ? "their-words" : "" }, label),
    explanation,
  );
  if (intent.type === "Change" && typeof intent.value === "boolean") {
    const props = { key, onclick, role: "switch", "aria-checked": String(!intent.value) };
    return h("button.choice", props, text, h("i.switch"));
  }
  if (steps) {
    return h(
      "div.stepper",
      { key },
      h("button.choice", { onclick }, h("span.text", {}, label), h("span.value", {}, value)),
      iconButton("back", fill(app.words.before, { name: label }), () => app.send(steps[0])),
      iconButton("next", fill(app.words.after, { name: label }), () => app.send(steps[1])),
      explanation,
    );
  }
  if (intent.type === "Change") {
    return h(
      "button.choice",
      { key, onclick, "aria-pressed": String(selected) },
      text,
      selected && icon("tick"),
    );
  }
  const primary = selected && !value && !NEVER_URGED.includes(name);
  return h(
    "button.choice",
    { key, onclick, class: classes({ primary, theirs: theirs && value }) },
    text,
    value && h("span.value", {}, value),
    !primary && intent.type !== "Send" && icon("next"),
  );
}
