// What the page keeps. Unlike a cookie, it is out of reach of the host's other ports.

/** A browser that refuses cookies refuses this too, by throwing. @param {string} name */
export function stored(name) {
  try {
    return localStorage.getItem(name) ?? "";
  } catch {
    return "";
  }
}

/** @param {string} name @param {string} value */
export function store(name, value) {
  try {
    localStorage.setItem(name, value);
  } catch {
    // The gateway says why that will not do, when it is sent no secret.
  }
}

/** Who this browser is to the gateway. It is empty if it cannot be kept. */
export function secret() {
  if (!stored("secret")) {
    const bytes = [...crypto.getRandomValues(new Uint8Array(32))];
    store("secret", bytes.map((byte) => byte.toString(16).padStart(2, "0")).join(""));
  }
  return stored("secret");
}
