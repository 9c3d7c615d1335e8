// Shares over time, as bars. The sentence beside the chart says the same for a screen reader.

/** @import {Chart} from "./scene.js" */

import { h } from "./dom.js";

const FEWEST_PLACES = 12; // With fewer, each bar would be a slab.

/** @param {Chart} chart */
export function chart({ title, values, least }) {
  const bars = values.map((value, place) => {
    const height = 3 + (97 * (value - least)) / (100 - least);
    return h("rect", { x: place + 0.1, y: 100 - height, width: 0.8, height });
  });
  const viewBox = `0 0 ${Math.max(values.length, FEWEST_PLACES)} 100`;
  return h(
    "figure.bars",
    {},
    h("figcaption.faint", {}, title),
    h("div.scale", { "aria-hidden": true }, h("span", {}, "100%"), h("span", {}, `${least}%`)),
    h("svg", { viewBox, preserveAspectRatio: "none", "aria-hidden": true }, bars),
  );
}
