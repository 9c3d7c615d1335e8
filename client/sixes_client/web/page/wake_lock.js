// Keeps the screen on during a game. Browsers allow that only over HTTPS.

/** @type {Promise<WakeLockSentinel | null> | null} */
let lock = null;

// A browser lets go of the lock when the page is hidden.
document.addEventListener("visibilitychange", () => document.hidden && stayAwake(false));

/** @param {boolean} wanted */
export function stayAwake(wanted) {
  if (wanted && !lock && !document.hidden) {
    // A phone that is saving its battery refuses, and the game goes on without.
    lock = navigator.wakeLock?.request("screen").catch(() => null);
  } else if (!wanted && lock) {
    lock.then((held) => held?.release());
    lock = null;
  }
}
