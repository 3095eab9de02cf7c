// The Explore view.

import { OWN_RULE } from "./address.js";
import { enable, field, fill, make, paragraphs, part, problemBox } from "./dom.js";
import { Editor } from "./editor.js";
import { entryOf, gameFields } from "./reports.js";
import { Channel } from "./server.js";
import { valueTable } from "./tables.js";
import { words } from "./words.js";

/** @typedef {import("./reports.js").Exploration} Exploration */
/** @typedef {import("./reports.js").Discovery} Discovery */

/** A rule runs after this many milliseconds without a key. */
const TYPING_PAUSE = 500;
const GALLERY = "gallery/";

/**
 * @param {import("./main.js").Page} page
 * @returns {import("./main.js").View}
 */
export function startExplore(page) {
  const { state } = page;
  /** @type {Channel<Exploration>} */
  const tables = new Channel("table");
  /** @type {Channel<Discovery>} */
  const formulas = new Channel("discover");
  let pause = 0;

  const editor = new Editor(() => {
    leave();
    state.rule = editor.text;
    // The moves of a game under the old rule mean nothing under the new.
    if (state.game === OWN_RULE) state.moves = [];
    pause = window.setTimeout(() => page.change({}), TYPING_PAUSE);
  });

  function leave() {
    clearTimeout(pause);
    tables.abandon();
    formulas.abandon();
  }

  function showControls() {
    const { games, gallery } = page.catalog;
    const [own, entry] = [state.subject === OWN_RULE, entryOf(page.catalog, state.subject)];
    const option = (/** @type {string} */ value, /** @type {string} */ text) => make("option", { value }, text);
    const examples = gallery.map(({ name, summary }) => option(GALLERY + name, `${name} — ${summary}`));
    fill(
      part("subject"),
      option(OWN_RULE, words.ownRule),
      make("optgroup", { label: words.gallery }, ...examples),
      make("optgroup", { label: words.builtIn }, ...games.map(({ name }) => option(name, name))),
    );
    const example = gallery.find(({ rule }) => rule === state.rule);
    field("subject").value = own ? (example ? GALLERY + example.name : OWN_RULE) : (entry?.name ?? "");
    part("name-field").hidden = own || entry?.name === state.subject;
    part("set-field").hidden = part("editing").hidden = !own;
    field("name").value = state.subject;
    field("set").value = state.set;
    field("to").value = state.to;
    field("from").value = state.from;
    field("explore-player").value = state.explorePlayer;
    field("explore-misere").checked = state.exploreMisere;
    const theorem = entry && make("p", { class: "faint", lang: "en" }, entry.theorem);
    fill(part("about"), entry && make("p", {}, words.ruleOf(entry)), theorem);
    editor.text = state.rule;
  }

  async function run() {
    const player = Number(state.explorePlayer);
    const game = { ...gameFields(state.subject, state), misere: state.exploreMisere, player };
    const outdated = [part("results"), part("formula-card")];
    for (const element of outdated) element.classList.add("stale");
    const { report, problem } = await tables.ask({ ...game, to: state.to, from: state.from });
    if (!report && !problem) return;
    fill(part("explore-problem"), problemBox(problem, run));
    editor.mark(problem);
    offerPlay(report);
    for (const element of outdated) element.hidden = !report;
    if (!report) return;

    showTable(report);
    // A formula is about numbers, which a table from a position does not have.
    part("formula-card").hidden = Boolean(report.table.positions);
    part("results").classList.remove("stale");
    if (report.table.positions) return;
    fill(part("formula"), make("p", { class: "faint" }, words.searching));
    part("formula-card").classList.remove("stale");
    const found = await formulas.ask(game);
    if (found.report) showFormula(found.report);
    if (found.problem) fill(part("formula"), problemBox(found.problem, run));
    if (found.problem?.line) editor.mark(found.problem);
  }

  /** @param {Exploration} [report] */
  function offerPlay(report) {
    const { subject: game, exploreMisere: misere, explorePlayer: player } = state;
    const example = page.catalog.gallery.find(({ rule }) => game === OWN_RULE && rule === state.rule);
    const sources = [state.from ? report : example, report, entryOf(page.catalog, game)];
    const position = sources.map((source) => source?.example_position).find(Boolean);
    enable(part("play-this"), Boolean(position));
    part("play-this").onclick = () =>
      position && page.change({ view: "play", game, position, misere, player, moves: [] });
  }

  /** @param {Exploration} report */
  function showTable(report) {
    field("to").placeholder = String(report.to ?? "");
    part("explore-player-field").hidden = (report.table.positions?.[0] ?? report.table).player === undefined;
    fill(part("table"), ...valueTable(report));
    part("plot-card").hidden = report.plot === null;
    if (report.plot === null) return;
    // As an image, the SVG can run nothing.
    const address = `data:image/svg+xml;charset=utf-8,${encodeURIComponent(report.plot)}`;
    part("plot").setAttribute("src", address);
    part("download").setAttribute("href", address);
  }

  part("subject").onchange = () => {
    const choice = field("subject").value;
    const example = page.catalog.gallery.find(({ name }) => GALLERY + name === choice);
    const entry = page.catalog.games.find(({ name }) => name === choice);
    const moves = example && state.game === OWN_RULE ? [] : state.moves;
    if (example) page.record({ rule: example.rule, set: "", moves });
    page.change({ subject: entry?.example_game ?? OWN_RULE, to: "", from: "" });
  };
  part("name").onchange = () => page.change({ subject: field("name").value.trim() });
  part("set").onchange = () => page.change({ set: field("set").value, ...(state.game === OWN_RULE && { moves: [] }) });
  part("to").onchange = () => page.change({ to: field("to").value, from: "" });
  part("from").onchange = () => page.change({ from: field("from").value, to: "" });
  part("explore-player").onchange = () => page.change({ explorePlayer: field("explore-player").value });
  part("explore-misere").onchange = () => page.change({ exploreMisere: field("explore-misere").checked });
  part("survey").onsubmit = (event) => event.preventDefault();

  return {
    show() {
      leave();
      showControls();
      run();
    },
    leave,
  };
}

/** @param {Discovery} discovery */
function showFormula({ found, losing, value, definitions, evidence, checked_to: size, grounds, notes, views, code }) {
  const proved = evidence === "proved";
  const standing = proved ? words.proved : words.conjectured(String(size));
  const findings = [losing, value].map((text) => text && make("p", { class: "finding" }, text));
  fill(
    part("formula"),
    make("p", {}, found ? make("span", { class: `badge ${proved ? "good" : "bad"}` }, standing) : words.nothingFound),
    make("div", { lang: "en" }, ...findings, ...paragraphs(definitions)),
    make("div", { class: "faint", lang: "en" }, ...paragraphs([grounds, ...notes, ...views])),
    ...(code.cpp ? codeBlock(code.cpp) : []),
  );
}

/** @param {string} cpp */
function codeBlock(cpp) {
  const [button, code] = [make("button", { id: "copy" }, words.copy), make("pre", { id: "cpp", tabindex: "0" }, cpp)];
  button.onclick = async () => {
    try {
      await navigator.clipboard.writeText(cpp);
      button.textContent = words.copied;
    } catch {
      getSelection()?.selectAllChildren(code);
      button.textContent = words.copyByHand;
    }
  };
  return [make("div", { class: "code-heading" }, "C++", button), code];
}
