// The player's chat lines, kept until the server has them, through a dead socket or a reload.

/** @import {SayIntent, Scene} from "./scene.js" */

const STORED_AS = "outbox";

export class Outbox {
  /** @type {SayIntent[]} */
  lines = JSON.parse((navigator.cookieEnabled && sessionStorage.getItem(STORED_AS)) || "[]");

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
    if (navigator.cookieEnabled) sessionStorage.setItem(STORED_AS, JSON.stringify(lines));
  }
}
