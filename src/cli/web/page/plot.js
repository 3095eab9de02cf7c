// The plot of a table, in the layout that suits the room it has.

import { part } from "./dom.js";

const FULL_WIDTH = 960;

/** As an image, the SVG can run nothing. */
const addressOf = (/** @type {string} */ svg) => `data:image/svg+xml;charset=utf-8,${encodeURIComponent(svg)}`;

/** @returns {(report: import("./reports.js").Exploration) => void} */
export function startPlot() {
  const image = /** @type {HTMLImageElement} */ (part("plot"));
  /** @type {{width: number, svg: string}[]} The narrowest first. */
  let layouts = [];
  let shown = "";

  function choose() {
    // A plot that shrinks has labels too small to read.
    const layout = layouts.findLast(({ width }) => width <= image.clientWidth) ?? layouts.at(0);
    if (layout && layout.svg !== shown) image.src = addressOf((shown = layout.svg));
  }
  new ResizeObserver(choose).observe(image);

  return ({ plot, narrow_plots: narrow }) => {
    part("plot-card").hidden = plot === null;
    if (plot === null) return;
    layouts = [...narrow, { width: FULL_WIDTH, svg: plot }];
    part("download").setAttribute("href", addressOf(plot));
    choose();
  };
}
