// All that the page knows: the gateway's last scene, and the little that belongs to a screen.

/** @import {Intent, Line, Parting, QrCode, Scene, Table, Update, Words} from "./scene.js" */

import { destinationInAddress } from "./address.js";
import { Outbox } from "./outbox.js";

/**
 * What every view is given.
 * @typedef {object} App
 * @property {Scene} scene
 * @property {State} state
 * @property {Words} words
 * @property {(intent: Intent) => void} send
 * @property {(card: string | null) => void} play a card, or pass
 * @property {(text: string) => void} say
 * @property {(open: boolean) => void} showChat
 */

export class State {
  /** @type {Scene | null} */
  scene = null;
  /** @type {Words} */
  words = JSON.parse(document.documentElement.dataset.words ?? "");
  /** @type {QrCode | null} */
  qrCode = null;
  /** @type {Parting | null} */
  parting = null;
  television = destinationInAddress().watch;
  linkDown = false;
  /** The player has acted, and nothing has come since. */
  unanswered = false;
  /** The gateway is late with an answer. */
  waiting = false;
  /** What was put away with no link. The gateway is told when it is back. @type {Intent[]} */
  unsent = [];
  /** Several tries in a row have opened no socket. */
  unreachable = false;
  chatOpen = false;
  /** The last chat line that the gateway has been told is read. */
  reportedRead = 0;
  outbox = new Outbox();
  /** When the latest chat line came. */
  heardAt = -Infinity;
  /** Another tap now may be the second half of a double one. */
  justTapped = false;
  #clockBehind = 0;

  /** While this is so, nobody can say whose turn it is, or how long is left. */
  get cutOff() {
    return this.linkDown || this.waiting;
  }

  /** On the scene's clock. Counted from a deadline, since a hidden tab's timers stall. */
  get now() {
    return performance.now() / 1000 - this.#clockBehind;
  }

  /** @param {Update} update */
  take(update) {
    this.parting = update.parting ?? null;
    this.unreachable = this.waiting = this.unanswered = false;
    this.linkDown = this.parting !== null;
    if (this.parting) return;
    this.#clockBehind = performance.now() / 1000 - update.now;
    this.words = update.words ?? this.words;
    this.qrCode = update.qr_code ?? this.qrCode;
    const old = update.version ? null : this.scene; // A socket's first update is whole.
    const scene = /** @type {Scene} */ ({ ...old, ...update.scene });
    if (update.table) scene.table = /** @type {Table} */ ({ ...old?.table, ...update.table });
    const known = old?.edition === scene.edition ? old.log : [];
    scene.log = [...known, ...(update.lines ?? [])].filter(
      (line) => line.number >= (update.first_line ?? 0),
    );
    const lastUnread = scene.unread.at(-1);
    const isNew = this.scene && lastUnread !== this.scene.unread.at(-1); // A reload brings nothing new.
    if (lastUnread && isNew) this.heardAt = update.now;
    this.outbox.follow(scene);
    this.chatOpen &&= hasChat(scene);
    this.scene = scene;
  }

  /** @returns {Line[]} */
  get unreadChat() {
    const { scene } = this;
    return scene ? scene.log.filter((line) => scene.unread.includes(line.number)) : [];
  }
}

/** @param {Scene} scene */
export function pageOf({ front }) {
  return front?.type === "Page" ? front : null;
}

/** A round goes on while the player is in a menu, so it stays in sight. @param {Scene} scene */
export function hasSheet(scene) {
  return pageOf(scene)?.kind === "plain" && Boolean(scene.table?.deal || scene.table?.result);
}

/** Whether there is anyone to talk to. @param {Scene} scene */
export function hasChat(scene) {
  return scene.front ? Boolean(pageOf(scene)?.chat) : Boolean(scene.table?.chat);
}
