// Any page of the core's: its lines, its question and its choices. None is known by name.

/** @import {Chairs, Page, Question} from "./scene.js" */
/** @import {Child} from "./dom.js" */
/** @import {App} from "./state.js" */

import { face } from "./cards.js";
import { chart } from "./chart.js";
import { chatButton, latestChat } from "./chat.js";
import { choices } from "./choices.js";
import { classes, h } from "./dom.js";
import { avatar, grid, iconButton, name, qrCode, statusMessage } from "./parts.js";
import { podium } from "./podium.js";
import { cardName, cardsIn, written } from "./text.js";

/**
 * @param {App} app @param {Page} page
 * @param {boolean} sheet whether it lies over a game in play
 */
export function page(app, page, sheet) {
  const [invitation, lines] = splitInvitation(page);
  const { television } = app.state;
  const welcoming = page.kind === "title" || page.kind === "progress";
  const invites = !television && (page.link || page.code);
  const inTwo = Boolean(invites || page.podium);
  const content = [
    !welcoming && heading(app, page),
    h(
      "div.scroll",
      { tabindex: page.choices.length || page.question ? null : 0 },
      h(
        "div.body",
        { class: classes({ "in-two": inTwo }) },
        welcoming && [
          banner(app),
          h("h1", { tabindex: -1, class: page.kind === "progress" ? "unseen" : "" }, page.title),
        ],
        page.kind === "hub" && banner(app),
        page.podium && podium(app, page.podium),
        invites &&
          h(
            "section.invitation",
            { class: classes({ "code-alone": !page.link, "link-alone": !page.code }) },
            qrCode(app, page.link),
            page.code && h("p.code", { translate: "no" }, page.code),
            h(
              "div.ways",
              {},
              invitation.map((each) => line(app, each)),
            ),
          ),
        h(
          "div.lines",
          {},
          lines.map((each) => line(app, each)),
        ),
        page.question && question(app, page.question),
        choices(app, page),
        h(
          "div.after",
          {},
          page.after.map((each) => line(app, each)),
        ),
      ),
    ),
    h(
      "div.notes",
      {},
      page.chat && !television && latestChat(app),
      !page.question && statusMessage(app),
    ),
  ];
  const props = { key: page.id, class: `kind-${page.kind} ${inTwo ? "wide" : ""}` };
  if (!sheet) return h("main.page", props, content);
  /** @param {MouseEvent} event */
  const onclick = (event) => event.target === event.currentTarget && app.send(page.back);
  const dialog = { ...props, role: "dialog", "aria-label": page.title };
  return h("div.shade", { onclick }, h("div.page.sheet", dialog, content));
}

/** The ways to come here belong with the QR code. @param {Page} page */
function splitInvitation({ lines, link, code }) {
  const inviting = lines.filter((each) => (link || code) && each.type === "Text" && each.inviting);
  return [inviting, lines.filter((each) => !inviting.includes(each))];
}

/** @param {App} app @param {Page} page */
function heading(app, page) {
  const { words, state } = app;
  const back = () => app.send(page.back);
  const buttons = !state.television;
  return h(
    "header.heading",
    {},
    page.back.type === "Back" && iconButton("back", words.back, back),
    h("h1", { tabindex: -1 }, page.title),
    buttons && page.chat && chatButton(app, "round"),
    buttons && page.back.type === "Open" && iconButton("menu", words.menu, back),
  );
}

/** @param {App} app */
function banner(app) {
  const sixes = Object.keys(app.words.suits).map((suit, n) =>
    h("span.card", { vars: { n } }, face(app, `6${suit}`)),
  );
  return h("div.banner", {}, h("div.sixes", {}, sixes), h("p", {}, app.words.sixes));
}

/** @param {App} app @param {Page["lines"][number]} line @returns {Child} */
function line(app, line) {
  switch (line.type) {
    case "Grid":
      return grid(line);
    case "Chart":
      return chart(line);
    case "Chairs":
      return chairs(line);
    case "Controls":
      return [h("p", {}, app.words.by_touch), h("p.faint.for-keys", {}, app.words.by_keys)];
    case "Text":
      if (/^[\ue000-\ue033 ]+$/.test(line.text))
        return cardsInARow(app, cardsIn(app.words, line.text));
      return (
        line.text &&
        h(
          "p",
          { class: line.tone, translate: line.tone === "command" && "no" },
          written(app, line.text),
        )
      );
  }
}

/** @param {App} app @param {string[]} cards */
function cardsInARow(app, cards) {
  const props = {
    role: "img",
    "aria-label": cards.map((card) => cardName(app.words, card)).join(", "),
  };
  return h(
    "div.cards-in-a-row",
    { ...props, vars: { count: cards.length } },
    cards.map((card) => h("span.card", {}, face(app, card))),
  );
}

/** @param {Chairs} chairs */
function chairs({ chairs }) {
  const rows = chairs.map(({ name: who, notes, free, you }) =>
    h(
      "li.chair",
      { class: classes({ free, you }) },
      free ? h("span.avatar") : avatar(who),
      name(who),
      h(
        "span.chair-notes",
        {},
        notes.map((note) => h("span.tag", {}, note)),
      ),
    ),
  );
  return h("ul.chairs", {}, rows);
}

/** @param {App} app @param {Question} question */
function question(app, { name, longest, secret, start, digits }) {
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    const text = String(new FormData(/** @type {HTMLFormElement} */ (event.target)).get("answer"));
    app.send({ type: "Answer", question: name, text });
  };
  const field = h("input", {
    id: "answer",
    name: "answer",
    type: secret ? "password" : "text",
    inputmode: digits ? "numeric" : null,
    value: start,
    maxlength: longest,
    autocomplete: "off",
    spellcheck: "false",
    enterkeyhint: "go",
    dir: "auto",
    "aria-label": app.scene.front?.title,
  });
  return h(
    "form.question",
    { onsubmit },
    field,
    statusMessage(app),
    h("button.button.primary", {}, app.words.done),
  );
}
