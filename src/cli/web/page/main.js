// Keeps the state, the address and the two views in step.

import { decode, encode } from "./address.js";
import { fill, make, part, problemBox } from "./dom.js";
import { startExplore } from "./explore.js";
import { startPlay } from "./play.js";
import { Channel } from "./server.js";
import { speak, words } from "./words.js";

/** @typedef {import("./address.js").State} State */
/**
 * What a view gets from the page.
 * @typedef {object} Page
 * @property {State} state
 * @property {import("./reports.js").Catalog} catalog
 * @property {(changes: Partial<State>) => void} record Changes the state and the address.
 * @property {(changes: Partial<State>) => void} change The same, and shows the result.
 */
/** @typedef {{show: () => void, leave: () => void}} View */

/** @type {Page} */
const page = {
  state: decode(location.hash).state,
  catalog: { games: [], gallery: [] },
  record(changes) {
    Object.assign(page.state, changes);
    history.replaceState(null, "", encode(page.state));
  },
  change(changes) {
    page.record(changes);
    fill(part("notice"));
    show();
  },
};

/** @type {Record<string, View>} */
const views = { play: startPlay(page), explore: startExplore(page) };

function show() {
  speak(page.state.language);
  document.documentElement.dataset.theme = page.state.theme;
  for (const [name, view] of Object.entries(views)) {
    const current = name === page.state.view;
    part(name).hidden = !current;
    part(`show-${name}`).setAttribute("aria-current", String(current));
    if (current) view.show();
    else view.leave();
  }
}

function follow() {
  const { state, understood } = decode(location.hash);
  Object.assign(page.state, state);
  show();
  fill(part("notice"), !understood && make("p", { class: "problem" }, words.otherVersion));
}

function switchTheme() {
  const dark = page.state.theme ? page.state.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  page.record({ theme: dark ? "light" : "dark" });
  document.documentElement.dataset.theme = page.state.theme;
}

speak(page.state.language);
const { report, problem } = await new Channel("games").ask();
fill(part("notice"), problemBox(problem));
if (report) {
  page.catalog = report;
  for (const view of Object.keys(views)) part(`show-${view}`).onclick = () => page.change({ view });
  part("language").onclick = () => page.change({ language: words.tag === "en" ? "zh" : "en" });
  part("theme").onclick = switchTheme;
  addEventListener("hashchange", follow);
  follow();
}
