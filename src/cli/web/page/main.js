// Keeps the state, the browser's history and the views in step.

import { decode, encode } from "./address.js";
import { fill, make, part, problemBox } from "./dom.js";
import { startExplore } from "./explore.js";
import { startPlay } from "./play.js";
import { startProblem } from "./problem.js";
import { Channel } from "./server.js";
import { speak, words } from "./words.js";

/** @typedef {import("./address.js").State} State */
/**
 * What a view gets from the page.
 * @typedef {object} Page
 * @property {State} state
 * @property {import("./reports.js").Catalog} catalog
 * @property {(changes: Partial<State>, isStep?: boolean) => void} record Changes the state and the address. Back
 *   takes back a step.
 * @property {(changes: Partial<State>) => void} change Takes a step, and shows the result.
 * @property {(changes: Partial<State>) => void} type The same once the typing pauses. A spell of typing is one step.
 */
/** @typedef {{show: () => void, leave: () => void}} View */

const TYPING_PAUSE = 500;
/** Marks the entries of the history that the page has written. */
const OWN_ENTRY = "grundy";

let pause = 0;
let wasTyping = false;

/** @type {Page} */
const page = {
  state: decode(location.hash).state,
  catalog: { games: [], gallery: [] },
  record(changes, isStep = false) {
    endTyping();
    Object.assign(page.state, changes);
    write(isStep);
    wasTyping &&= !isStep;
  },
  change(changes) {
    page.record(changes, true);
    fill(part("notice"));
    show();
  },
  type(changes) {
    Object.assign(page.state, changes);
    clearTimeout(pause);
    pause = window.setTimeout(() => {
      endTyping();
      show();
    }, TYPING_PAUSE);
  },
};

/** @param {boolean} isStep */
function write(isStep) {
  const address = encode(page.state);
  if (isStep && address !== encode(decode(location.hash).state)) history.pushState(OWN_ENTRY, "", address);
  else history.replaceState(OWN_ENTRY, "", address);
}

function endTyping() {
  if (!pause) return;
  clearTimeout(pause);
  pause = 0;
  write(!wasTyping);
  wasTyping = true;
}

/** @type {Record<string, View>} */
const views = { play: startPlay(page), explore: startExplore(page), problem: startProblem(page) };

function show() {
  speak(page.state.language);
  document.documentElement.dataset.theme = page.state.theme;
  for (const [name, view] of Object.entries(views)) {
    const current = name === page.state.view;
    part(name).hidden = !current;
    part(`show-${name}`).setAttribute("aria-current", String(current));
    if (!current) view.leave();
  }
  views[page.state.view].show();
}

function follow() {
  clearTimeout(pause);
  [pause, wasTyping] = [0, false];
  const { state, understood } = decode(location.hash);
  const { language, theme } = page.state;
  // Back takes back what was done, and not how the page looks.
  Object.assign(page.state, state, history.state === OWN_ENTRY && { language, theme });
  if (understood) write(false);
  show();
  fill(part("notice"), !understood && make("p", { class: "problem" }, words.otherVersion));
}

function switchLanguage() {
  page.record({ language: words.tag === "en" ? "zh" : "en" });
  show();
}

function switchTheme() {
  const dark = page.state.theme ? page.state.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  page.record({ theme: dark ? "light" : "dark" });
  document.documentElement.dataset.theme = page.state.theme;
}

speak(page.state.language);
// The library may take a moment to load, and a click before that would be lost.
document.body.inert = true;
const { report, problem } = await new Channel("games").ask();
document.body.inert = false;
fill(part("notice"), problemBox(problem));
if (report) {
  page.catalog = report;
  for (const view of Object.keys(views)) part(`show-${view}`).onclick = () => page.change({ view });
  part("language").onclick = switchLanguage;
  part("theme").onclick = switchTheme;
  addEventListener("popstate", follow);
  addEventListener("beforeunload", endTyping);
  follow();
}
