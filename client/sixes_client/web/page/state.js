// All that the page knows: the door's last scene, and the little that belongs to a screen.

/** @import {Intent, Line, Parting, QrCode, Scene, Table, Update, Words} from "./scene.js" */

/**
 * What every view is given.
 * @typedef {object} App
 * @property {Scene} scene
 * @property {State} state
 * @property {Words} words
 * @property {(intent: Intent) => void} send
 * @property {(card: string | null) => void} play a card, or pass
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
  television = /\/watch\/?$/i.test(location.pathname);
  linkDown = false;
  chatOpen = false;
  /** The last line of the story that has been in view. */
  read = 0;
  /** When the latest chat line came. */
  heardAt = -Infinity;
  /** Another tap now may be the second half of a double one. */
  justTapped = false;
  #clockBehind = 0;

  /** On the scene's clock. Counted from a deadline, since a hidden tab's timers stall. */
  get now() {
    return performance.now() / 1000 - this.#clockBehind;
  }

  /** @param {Update} update */
  take(update) {
    this.parting = update.parting ?? null;
    this.linkDown = this.parting !== null;
    if (this.parting) return;
    this.#clockBehind = performance.now() / 1000 - update.now;
    this.words = update.words ?? this.words;
    this.qrCode = update.qr_code ?? this.qrCode;
    const old = update.version ? null : this.scene; // A socket's first update is whole.
    const scene = /** @type {Scene} */ ({ ...old, ...update.scene });
    if (update.table) scene.table = /** @type {Table} */ ({ ...old?.table, ...update.table });
    scene.story = [...(old?.story ?? []), ...(update.lines ?? [])].filter(
      (line) => line.number >= (update.first_line ?? 0),
    );
    if (!old) this.read = scene.story.at(-1)?.number ?? 0;
    if (update.lines?.some((line) => line.kind === "chat")) this.heardAt = update.now;
    this.chatOpen &&= hasChat(scene);
    this.scene = scene;
  }

  /** @returns {Line[]} */
  get unreadChat() {
    const story = this.scene?.story ?? [];
    return story.filter((line) => line.kind === "chat" && line.number > this.read);
  }
}

/** @param {Scene} scene */
export function pageOf({ front }) {
  return front?.type === "Page" ? front : null;
}

/** Whether there is anyone to talk to. @param {Scene} scene */
export function hasChat(scene) {
  return scene.front ? Boolean(pageOf(scene)?.chat) : Boolean(scene.table?.chat);
}
