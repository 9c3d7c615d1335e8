// Telling a player who is not looking: a screen reader's announcements, a chime and a buzz.

/** @import {Scene, Words} from "./scene.js" */

import { spoken } from "./text.js";

const ANNOUNCEMENTS_KEPT = 20;

/** @type {AudioContext | undefined} */
let audio;

// A browser makes no sound until it has been touched.
for (const gesture of ["click", "keydown"]) {
  addEventListener(gesture, () => void (audio ??= new AudioContext()).resume());
}

/** @param {Words} words @param {Scene} before @param {Scene} now */
export function callAttention(words, before, now) {
  const heard = before.log.at(-1)?.number ?? 0;
  const texts = now.log.filter((line) => line.number > heard).map((line) => line.text);
  if (now.status_messages > before.status_messages) texts.push(now.status_message);
  if (
    now.your_turn &&
    (!before.your_turn || now.table?.turn?.number !== before.table?.turn?.number)
  ) {
    texts.push(`${words.your_turn}. ${now.table?.teaching || now.table?.forced_pass || ""}`);
  }
  if (now.front?.type === "Review" && now.front !== before.front) texts.push(now.front.commentary);
  if (now.front?.type === "Puzzle" && now.front !== before.front) {
    texts.push(now.front.answer || now.front.table.teaching);
  }
  new Set(texts.filter(Boolean)).forEach((text) => announce(spoken(words, text)));
  if (now.bells > before.bells && audio) {
    chime(audio);
    navigator.vibrate?.([80, 60, 80]);
  }
}

/** @param {string} text */
function announce(text) {
  const region = /** @type {HTMLElement} */ (document.getElementById("announcements"));
  region.appendChild(document.createElement("p")).textContent = text;
  if (region.children.length > ANNOUNCEMENTS_KEPT) region.firstElementChild?.remove();
}

/** @param {AudioContext} audio */
function chime(audio) {
  [659, 880].forEach((frequency, n) => {
    const start = audio.currentTime + 0.12 * n;
    const [note, volume] = [new OscillatorNode(audio, { frequency }), new GainNode(audio)];
    volume.gain.setValueAtTime(0.2, start).exponentialRampToValueAtTime(0.001, start + 0.5);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + 0.5);
  });
}
