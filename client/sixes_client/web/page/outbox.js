// The player's chat lines, kept until the server has them, through a dead socket or a closed tab.

/** @import {SayIntent, Scene} from "./scene.js" */

const STORED_AS = "outbox";
const KEPT_MS = 24 * 3600 * 1000; // After that, the server may have forgotten that it has a line.

/** @returns {SayIntent[]} */
function stored() {
  const kept = JSON.parse((navigator.cookieEnabled && localStorage.getItem(STORED_AS)) || "null");
  return kept && Date.now() - kept.at < KEPT_MS ? kept.lines : [];
}

export class Outbox {
  lines = stored();

  /**
   * The key lets a line be sent again and again, and said once.
   * @param {string} text @param {string} room
   */
  add(text, room) {
    const key = crypto.getRandomValues(new Uint32Array(2)).join("-");
    /** @type {SayIntent} */
    const line = { type: "Say", text, key, room };
    this.#keep([...this.lines, line]);
    return line;
  }

  /** Drops the lines that the door has finished with. @param {Scene} scene */
  follow(scene) {
    const unsent = this.lines.filter((line) => !scene.said.includes(line.key));
    if (unsent.length < this.lines.length) this.#keep(unsent);
  }

  /** @param {SayIntent[]} lines */
  #keep(lines) {
    this.lines = lines;
    // Storage is refused along with cookies.
    if (!navigator.cookieEnabled) return;
    localStorage.setItem(STORED_AS, JSON.stringify({ at: Date.now(), lines }));
  }
}
