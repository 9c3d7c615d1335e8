// The end of a game or a tournament: who stands where, and how the chips went.

/** @import {Finisher, Podium} from "./scene.js" */
/** @import {App} from "./state.js" */

import { classes, h } from "./dom.js";
import { avatar, chips, name } from "./parts.js";

const STEPS = 3;
const MOST_POINTS = 200;

/** @param {App} app @param {Podium} podium */
export function podium(app, { headline, reason, finishers }) {
  const top = h(
    "section.podium",
    {},
    h("h2", {}, headline),
    h("p.faint", {}, reason),
    h(
      "ol.steps-up",
      {},
      finishers.slice(0, STEPS).map((each) => step(app, each)),
    ),
  );
  return [top, finishers[0]?.chips.length > 0 && history(app, finishers)];
}

/** @param {App} app @param {Finisher} finisher */
function step(app, { place, name: who, score, you }) {
  return h(
    "li.step",
    { class: classes({ you, first: place === 1 }), vars: { place: Math.min(place, STEPS) } },
    place === 1 && h("svg.crown", { "aria-hidden": true }, h("use", { href: "#king" })),
    avatar(who),
    name(who),
    h("span.block", {}, h("b", {}, place), score),
  );
}

/** @param {App} app @param {Finisher[]} finishers */
function history(app, finishers) {
  const most = finishers.flatMap((each) => each.chips).reduce((a, b) => Math.max(a, b), 1);
  const rows = finishers.map(({ place, name: who, chips: held, you }) => {
    const every = Math.ceil(held.length / MOST_POINTS);
    const points = held
      .map((n, round) => `${(100 * round) / Math.max(1, held.length - 1)},${22 - (20 * n) / most}`)
      .filter((_, round) => round % every === 0 || round === held.length - 1)
      .join(" ");
    const about = {
      role: "img",
      "aria-label": `${app.words.by_round}: ${held.slice(-30).join(", ")}`,
    };
    return h(
      "li",
      { class: classes({ you }) },
      h("span.faint", {}, place),
      name(who),
      h(
        "svg.chart",
        { ...about, viewBox: "0 0 100 24", preserveAspectRatio: "none" },
        h("polygon", { points: `0,24 ${points} 100,24` }),
        h("polyline", { points }),
      ),
      chips(app, held[held.length - 1]),
    );
  });
  return h("ol.history", {}, rows);
}
