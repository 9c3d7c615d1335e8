// The player's chat lines, kept until the server has them, through a dead socket or a closed tab.

/** @import {SayIntent, Scene} from "./scene.js" */

import { store, stored } from "./storage.js";

const STORED_AS = "outbox";
const KEPT_MS = 24 * 3600 * 1000; // After that, the server may have forgotten that it has a line.

/** What another player left here is not this one's to say. @param {number} player @returns {SayIntent[]} */
function linesOf(player) {
  const kept = JSON.parse(stored(STORED_AS) || "null");
  return kept?.player === player && Date.now() - kept.at < KEPT_MS ? kept.lines : [];
}

export class Outbox {
  /** @type {SayIntent[]} */
  lines = [];
  #player = 0;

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

  /** Keeps only the lines of the scene's player that the gateway still needs. @param {Scene} scene */
  follow(scene) {
    if (scene.player !== this.#player) {
      this.#player = scene.player;
      this.lines = linesOf(scene.player);
      if (scene.player && !this.lines.length) this.#keep([]);
    }
    const unsent = this.lines.filter((line) => !scene.said.includes(line.key));
    if (unsent.length < this.lines.length) this.#keep(unsent);
  }

  /** @param {SayIntent[]} lines */
  #keep(lines) {
    this.lines = lines;
    store(STORED_AS, JSON.stringify({ at: Date.now(), player: this.#player, lines }));
  }
}
