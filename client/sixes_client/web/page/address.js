// The address bar names the table, so that a reload or a copied link leads to it.
// The history has an entry for each thing that is open, so that Back closes it and no more.

/** @import {App} from "./state.js" */

let steppingBack = false;

// Back skips every entry of a page that has added one without being touched.
let touched = false;
for (const gesture of ["click", "keydown"]) addEventListener(gesture, () => (touched = true), true);

/** @param {App} app */
function layersOpen({ scene, state }) {
  return scene.depth + Number(state.chatOpen);
}

function entriesAdded() {
  return Number(history.state) || 0;
}

/** @param {App} app */
export function keepAddress(app) {
  const { code } = app.scene;
  // A table that is made private gets a new code.
  if (app.state.television && code && code !== destinationInAddress().code)
    history.replaceState(null, "", `/${code}/watch`);
  if (app.state.television || steppingBack) return;
  if (code !== null && location.pathname !== `/${code}`) {
    history.replaceState(history.state, "", `/${code}`);
  }
  for (let entry = entriesAdded() + 1; touched && entry <= layersOpen(app); entry++) {
    history.pushState(entry, "");
  }
  if (entriesAdded() > layersOpen(app)) {
    steppingBack = true;
    history.go(layersOpen(app) - entriesAdded());
  }
}

/** The browser has moved in its history. @param {App} app */
export function wentBack(app) {
  let toClose = steppingBack ? 0 : layersOpen(app) - entriesAdded();
  if (!steppingBack) touched = false;
  steppingBack = false;
  if (toClose > 0 && app.state.chatOpen) {
    toClose--;
    app.showChat(false);
  }
  for (; toClose > 0; toClose--) app.send({ type: "Back" });
  keepAddress(app);
}

/** What the address asks for. A link is often copied with the full stop that followed it. */
export function destinationInAddress() {
  const path = decodeURI(location.pathname).replace(/[^a-z]+$/i, "");
  const parts = path
    .replace(/^\/move\//i, "/")
    .split("/")
    .slice(1);
  const watch = parts.at(-1)?.toLowerCase() === "watch";
  return { code: (watch ? parts.slice(0, -1) : parts)[0] ?? "", watch };
}
