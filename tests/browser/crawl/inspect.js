// Looks at one scene as a person would, and presses everything on it.
const SLACK = 1.5; // pixels
const THEIRS = ".name, .theirs .value, .bubble"; // Other people's text may end in an ellipsis.
const UNBROKEN = /[+−-]?\d+(?:[.,]\d+)?|\p{Script=Latin}{2,12}/gu;
const MAY_BREAK = ".command, .link, td.words, .chat, .their-words";

const all = (selector) => [...document.querySelectorAll(selector)];
const describe = (node) => `"${(node.ariaLabel || node.textContent).trim().slice(0, 40)}"`;
const middle = (box) => [(box.left + box.right) / 2, (box.top + box.bottom) / 2];

function isShown(element) {
  const hidden = element.closest(".unseen, [inert]");
  return !hidden && element.checkVisibility({ visibilityProperty: true });
}

function texts() {
  const walker = document.createTreeWalker(document.getElementById("app"), NodeFilter.SHOW_TEXT);
  const found = [];
  while (walker.nextNode()) {
    const node = walker.currentNode;
    if (node.data.trim() && isShown(node.parentElement)) found.push(node);
  }
  return found;
}

function boxesOf(node, start = 0, end = node.length) {
  const range = new Range();
  range.setStart(node, start);
  range.setEnd(node, end);
  return [...range.getClientRects()].filter((box) => box.width > 0.5);
}

/** The part of a box that its ancestors let show, and whether scrolling could show the rest. */
function clipped(box, element) {
  // A line's box is taller than its letters.
  const margin = 0.22 * box.height;
  const seen = {
    left: box.left,
    right: box.right,
    top: box.top + margin,
    bottom: box.bottom - margin,
  };
  let cut = false;
  let scrolls = false;
  for (let each = element; each !== document.body; each = each.parentElement) {
    const style = getComputedStyle(each);
    if (style.overflowX === "visible") continue;
    const edge = each.getBoundingClientRect();
    scrolls ||= style.overflowY === "auto";
    const tooWide = seen.left < edge.left - SLACK || seen.right > edge.right + SLACK;
    const across = tooWide && !each.matches(".replies");
    const down = seen.top < edge.top - SLACK || seen.bottom > edge.bottom + SLACK;
    cut ||= (across || (down && !scrolls)) && !each.matches(THEIRS);
    seen.left = Math.max(seen.left, edge.left);
    seen.right = Math.min(seen.right, edge.right);
    seen.top = Math.max(seen.top, edge.top);
    seen.bottom = Math.min(seen.bottom, edge.bottom);
    if (seen.right <= seen.left || seen.bottom <= seen.top) return { cut };
  }
  return { cut, seen };
}

/** What lies over a point of an element. What sticks to the foot of a list can be scrolled past. */
function coverAt(x, y, element) {
  let top = document.elementFromPoint(x, y); // This is much quicker than listing them all.
  if (top?.matches(".column"))
    top = document.elementsFromPoint(x, y).find((each) => !each.matches(".column"));
  const own = element.closest(".card, .wanted, button") ?? element;
  if (!top || own.contains(top) || top.contains(own)) return null;
  const sticks = (each) =>
    each && (getComputedStyle(each).position === "sticky" || sticks(each.parentElement));
  return sticks(top) ? null : top;
}

function faultsInText(node) {
  const element = node.parentElement;
  const faults = [];
  for (const box of boxesOf(node)) {
    const { cut, seen } = clipped(box, element);
    if (cut && !element.closest("svg")) faults.push(`${describe(node)} is cut`);
    if (!seen || seen.bottom - seen.top < 4) continue;
    const [, y] = middle(seen);
    const inset = Math.min(3, (seen.right - seen.left) / 2);
    const points = [seen.left + inset, middle(seen)[0], seen.right - inset];
    const cover = points.map((x) => coverAt(x, y, element)).find(Boolean);
    if (cover && !mayCover(cover, element)) faults.push(`${describe(node)} is overlapped`);
  }
  for (const { 0: word, index } of node.data.matchAll(UNBROKEN)) {
    const isFigure = /\d/.test(word);
    if (!isFigure && (element.closest(MAY_BREAK) || /WW/.test(node.data))) continue;
    const lines = new Set(
      boxesOf(node, index, index + word.length).map((it) => Math.round(it.top)),
    );
    if (lines.size > 1 && !element.closest(".command")) faults.push(`"${word}" is wrapped`);
  }
  return faults;
}

/** A round's result lies over the table, and the fan of sixes is only a picture. */
function mayCover(cover, element) {
  const inResult = cover.closest(".result") && !element.closest(".result");
  // On the felt, the cards of a line lie over the outline of its next one.
  const isOutline = element.closest(".wanted") && cover.closest(".place");
  return inResult || isOutline || element.closest(".sixes");
}

function canBeSeen(node) {
  const boxes = boxesOf(node).map((box) => clipped(box, node.parentElement));
  return boxes.every(
    ({ cut, seen }) => !cut && seen && !coverAt(...middle(seen), node.parentElement),
  );
}

/** The player must see that it is their turn and their clock, and their hand or the way to it. */
function faultsInTurn(update) {
  if (!update.scene.your_turn) return [];
  const seen = texts().filter(canBeSeen);
  const faults = [];
  if (!seen.some((it) => it.data.includes(update.words.your_turn)))
    faults.push("the turn is hidden");
  const isTimed = update.scene.turn_ends_at ?? update.table.turn?.ends_at;
  if (isTimed && !seen.some((it) => /\d\ss/.test(it.data))) faults.push("the clock is hidden");
  const inHand = seen.filter((it) => it.parentElement.closest("[data-card]")).length;
  const toHand = seen.some((it) => it.parentElement.closest("button.turn-call"));
  if (!toHand && inHand < update.table.hand.length) faults.push("the hand is hidden");
  return faults;
}

const faults = (update) => [...texts().flatMap(faultsInText), ...faultsInTurn(update)];

function show(update) {
  const { version } = document.documentElement.dataset;
  window.crawl.socket.onmessage({ data: JSON.stringify({ ...update, version }) });
}

/** Returns what a finger on the control would touch, or null if that is something else. */
function reach(control) {
  control.scrollIntoView({ block: "center", inline: "center", behavior: "instant" });
  const box = control.getBoundingClientRect();
  const point = control.matches(".card") ? [box.left + 6, box.top + 10] : middle(box);
  const target = document.elementFromPoint(...point);
  return control.contains(target) ? target : null;
}

/** Returns the intents that a control sends, or null if nothing at all comes of it. */
function press(control) {
  const { crawl } = window;
  const before = document.body.innerHTML;
  const field = control.form?.querySelector("input");
  if (field) field.value = "7";
  crawl.sent = [];
  reach(control)?.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true }));
  crawl.timers.splice(0).forEach((action) => action());
  const sent = crawl.sent.filter((each) => each.type !== "ChatRead");
  return sent.length || document.body.innerHTML !== before ? sent : null;
}

/** What a control does is the same on every screen, so on a second one it is only reached for. */
function pressAll(report, pressedBefore) {
  const isOff = (each) => each.ariaDisabled === "true" && !each.matches(".card");
  const isUnder = (each) => each.matches(".card") && document.querySelector(".result");
  const controls = all("#app button").filter((it) => isShown(it) && !isOff(it) && !isUnder(it));
  for (const control of controls.filter(
    (each) => !each.matches(".chat-button, .side .heading *"),
  )) {
    if (pressedBefore.includes(describe(control))) {
      if (!reach(control)) report.faults.push(`${describe(control)} cannot be reached`);
      continue;
    }
    report.pressed.push(describe(control));
    const sent = press(control);
    if (sent) report.sent.push(...sent.map((intent) => [describe(control), intent]));
    else report.faults.push(`${describe(control)} does nothing`);
  }
}

function inspect([text, pressedBefore]) {
  const update = JSON.parse(text);
  show(update);
  const report = { faults: faults(update), pressed: [], sent: [] };
  pressAll(report, pressedBefore);
  const chat = all(".chat-button").find(isShown);
  if (chat) {
    if (!press(chat)) report.faults.push("the chat does not open");
    report.faults.push(...faults(update).map((fault) => `with the chat open, ${fault}`));
    pressAll(report, [...pressedBefore, ...report.pressed]);
    const close = all(".side .heading button").find(isShown);
    if (!close || !press(close)) report.faults.push("the chat does not close");
  }
  const said = report.sent.filter(([, intent]) => intent.type === "Say").map(([, { key }]) => key);
  if (said.length) show({ ...update, scene: { ...update.scene, said } });
  return report;
}

window.crawl.show = (text) => show(JSON.parse(text));
window.crawl.inspectAll = (scenes) => JSON.stringify(JSON.parse(scenes).map(inspect));
