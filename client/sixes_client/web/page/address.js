// The address bar names the table, so that a reload or a copied link leads to it.
// Back closes what is open over the table, and does not leave the game.

/** @import {App} from "./state.js" */

import { pageOf } from "./state.js";

let steppingBack = false;

/** @param {App} app */
function canGoBack({ scene, state }) {
  return state.chatOpen || scene.front?.type === "Review" || pageOf(scene)?.back.type === "Back";
}

/** @param {App} app */
export function keepAddress(app) {
  const { scene, state } = app;
  if (state.television || steppingBack) return;
  const open = canGoBack(app);
  const { code } = scene;
  if (code !== null && location.pathname !== `/${code}`)
    history.replaceState(history.state, "", `/${code}`);
  if (open && !history.state) {
    history.pushState("open", "");
  } else if (!open && history.state) {
    steppingBack = true;
    history.back();
  }
}

/** The browser has moved in its history. @param {App} app */
export function wentBack(app) {
  const ours = steppingBack;
  steppingBack = false;
  if (ours || history.state || !canGoBack(app)) keepAddress(app);
  else if (app.state.chatOpen) app.showChat(false);
  else app.send({ type: "Back" });
}
