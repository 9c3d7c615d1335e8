// The socket to the gateway, kept alive through locked screens, new networks and restarts.

/** @import {FromPage, Update} from "./scene.js" */

import { destinationInAddress } from "./address.js";
import { secret, store, stored } from "./storage.js";

const SILENCE_MS = 12_000; // The gateway says something every five seconds.
const ANSWER_MS = 3_000; // It answers every message.
const PATIENCE_MS = 1_500;
const FIRST_WAIT_MS = 250;
const LONGEST_WAIT_MS = 3_000;
const TRIES_BEFORE_ADVICE = 5;
const TRIES_BEFORE_ADVICE_AT_FIRST = 2;

export class Link {
  /** @type {WebSocket | null} */
  #socket = null;
  #tab = crypto.getRandomValues(new Uint32Array(2)).join("-");
  #timer = 0;
  #wait = FIRST_WAIT_MS;
  #resumed = false;
  #parted = false;
  #answerDue = false;
  #triesInVain = 0;
  #hear;
  #lose;
  #overdue;
  #patience = 0;

  /**
   * @param {(update: Update) => void} hear
   * @param {(unreachable: boolean) => void} lose is told each time that the link is found to be down
   * @param {() => void} overdue is told when an answer is late, though the link may be up
   */
  constructor(hear, lose, overdue) {
    this.#overdue = overdue;
    this.#hear = hear;
    this.#lose = lose;
    // A socket can die in a pocket with no `close` event.
    document.addEventListener("visibilitychange", () => document.hidden || this.#check());
    addEventListener("online", () => this.#check());
    addEventListener("offline", () => this.#check());
    addEventListener("pageshow", (event) => event.persisted && this.open());
    addEventListener("pagehide", () => this.#hangUp());
  }

  /** At the player's own request, and so taking over from any other tab. */
  open() {
    this.#parted = this.#resumed = false;
    this.#connect();
  }

  /**
   * Nothing is kept for later: by then it could mean something else.
   * @param {FromPage} message
   */
  send(message) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#socket.send(JSON.stringify(message));
    if (this.#answerDue) return;
    this.#giveUpIn(ANSWER_MS);
    this.#patience = setTimeout(this.#overdue, PATIENCE_MS);
    this.#answerDue = true;
  }

  #check() {
    if (this.#socket?.readyState === WebSocket.OPEN) this.send({ type: "Probe" });
    else if (!this.#parted && this.#resumed) this.#connect();
  }

  #connect() {
    this.#hangUp();
    const socket = new WebSocket(`${location.origin.replace("http", "ws")}/_/socket`);
    this.#socket = socket;
    this.#triesInVain++;
    this.#giveUpIn(2 * ANSWER_MS);
    socket.onopen = () => {
      this.#triesInVain = 0;
      const arrival = {
        type: "Arrival",
        tab: this.#tab,
        secret: secret(),
        ...destinationInAddress(),
        zone: Intl.DateTimeFormat().resolvedOptions().timeZone,
        resumed: this.#resumed,
        ticket: stored("ticket"),
      };
      socket.send(JSON.stringify(arrival));
    };
    socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    socket.onclose = () => this.#retry();
  }

  /** @param {Update} update */
  #receive(update) {
    if (update.ticket) store("ticket", update.ticket);
    if (update.parting?.final) {
      this.#parted = true;
      this.#hangUp();
    } else if (!update.parting) {
      this.#resumed = true;
      this.#answerDue = false;
      this.#wait = FIRST_WAIT_MS;
      this.#giveUpIn(SILENCE_MS);
    } else if (update.parting.text) {
      this.#wait = Math.max(this.#wait, LONGEST_WAIT_MS / 2); // Its reason will take time to pass.
    }
    this.#hear(update);
  }

  /** @param {number} milliseconds */
  #giveUpIn(milliseconds) {
    clearTimeout(this.#timer);
    clearTimeout(this.#patience);
    this.#timer = setTimeout(() => this.#retry(), milliseconds);
  }

  #retry() {
    this.#hangUp();
    // At random, so that a room of phones does not return in step.
    this.#timer = setTimeout(() => this.#connect(), this.#wait * (0.7 + 0.3 * Math.random()));
    this.#wait = Math.min(2 * this.#wait, LONGEST_WAIT_MS);
    const patience = this.#resumed ? TRIES_BEFORE_ADVICE : TRIES_BEFORE_ADVICE_AT_FIRST;
    this.#lose(this.#triesInVain >= patience);
  }

  #hangUp() {
    clearTimeout(this.#timer);
    clearTimeout(this.#patience);
    const socket = this.#socket;
    if (!socket) return;
    socket.onopen = socket.onmessage = socket.onclose = null;
    // Closing a socket that is still connecting can spoil Safari's later ones.
    if (socket.readyState === WebSocket.CONNECTING) socket.onopen = () => socket.close();
    else socket.close();
    this.#socket = null;
  }
}
