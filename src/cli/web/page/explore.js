// The Explore view.

import { DEFAULTS, OWN_RULE } from "./address.js";
import { button, field, fill, make, part, problemBox, setFields, setStale } from "./dom.js";
import { Drafts } from "./drafts.js";
import { Editor } from "./editor.js";
import { codeParts, formulaParts } from "./formula.js";
import { Job } from "./job.js";
import { startPlot } from "./plot.js";
import { entryOf, gameFields } from "./reports.js";
import { valueTable } from "./tables.js";
import { words } from "./words.js";

/** @typedef {import("./reports.js").Exploration} Exploration */
/** @typedef {import("./reports.js").Discovery} Discovery */
/** @typedef {import("./address.js").State} State */

/** A table whose size nobody chose gets this many milliseconds, before the part that is done is shown. */
const FIRST_LOOK = 2500;
const GALLERY = "gallery/";

/**
 * @param {import("./main.js").Page} page
 * @returns {import("./main.js").View}
 */
export function startExplore(page) {
  const { state } = page;
  /** @type {Job<Exploration>} */
  const tables = new Job("table");
  /** @type {Job<Discovery>} */
  const formulas = new Job("discover");
  const drafts = new Drafts(["rule", "set"], () => [DEFAULTS.rule, ...page.catalog.gallery.map(({ rule }) => rule)]);
  const editor = new Editor("rule", () => type({ rule: editor.text }));
  const showPlot = startPlot();

  const example = () => page.catalog.gallery.find(({ rule }) => state.subject === OWN_RULE && rule === state.rule);
  const game = () => ({
    ...gameFields(state.subject.trim(), state),
    misere: state.exploreMisere,
    player: Number(state.explorePlayer),
  });

  /**
   * The moves of a game under the old rule mean nothing under the new.
   * @type {(changes: Partial<State>) => Partial<State>}
   */
  function withMoves(changes) {
    const { rule, set } = { ...state, ...changes };
    return state.game === OWN_RULE && (rule !== state.rule || set !== state.set) ? { ...changes, moves: [] } : changes;
  }

  /** @param {Partial<State>} changes */
  function type(changes) {
    outdate();
    drafts.keep({ ...state, ...changes }, state.rule);
    page.type(withMoves(changes));
  }

  function outdate() {
    tables.abandon();
    formulas.abandon();
    setStale("results", true);
    setStale("formula-card", true);
    fill(part("explore-problem"));
    editor.mark();
  }

  function showMenu() {
    const { games, gallery } = page.catalog;
    const option = (/** @type {string} */ value, /** @type {string} */ text) => make("option", { value }, text);
    const examples = gallery.map(({ name, summary }) => option(GALLERY + name, `${name} — ${summary}`));
    const own = drafts.menu(state);
    fill(
      part("subject"),
      option(OWN_RULE, words.ownRule),
      own.group,
      make("optgroup", { label: words.gallery }, ...examples),
      make("optgroup", { label: words.builtIn }, ...games.map(({ name }) => option(name, name))),
    );
    const builtIn = state.subject !== OWN_RULE && (entryOf(page.catalog, state.subject)?.name ?? "");
    const name = example()?.name;
    field("subject").value = builtIn === false ? (name ? GALLERY + name : OWN_RULE) : builtIn;

    part("subject").onchange = () => {
      const choice = field("subject").value;
      const picked = gallery.find(({ name }) => GALLERY + name === choice);
      const returns = choice === OWN_RULE && gallery.some(({ rule }) => rule === state.rule);
      const latest = returns && (drafts.all.at(0) ?? { rule: DEFAULTS.rule, set: "" });
      const file = picked ? { rule: picked.rule, set: "" } : latest || own.drafts.get(choice);
      // One that came with a link has not been kept yet.
      drafts.keep(state);
      const subject = games.find(({ name }) => name === choice)?.example_game ?? OWN_RULE;
      page.change(withMoves({ ...file, subject, to: "", from: "" }));
    };
  }

  function showControls() {
    const [own, entry] = [state.subject === OWN_RULE, entryOf(page.catalog, state.subject)];
    showMenu();
    part("name-field").hidden = document.activeElement !== field("name") && (own || entry?.name === state.subject);
    part("set-field").hidden = part("editing").hidden = !own;
    const { subject: name, set, to, from } = state;
    setFields({ name, set, to, from, "explore-player": state.explorePlayer });
    field("explore-misere").checked = state.exploreMisere;
    // The theorems of the catalogue are about normal play.
    const theorem = entry && !state.exploreMisere && make("p", { class: "faint" }, words.theoremOf(entry));
    fill(part("about"), entry && make("p", {}, words.ruleOf(entry)), theorem);
    editor.text = state.rule;
  }

  /** @param {boolean} isPatient */
  async function askTable(isPatient) {
    const request = { ...game(), to: state.to, from: state.from, partial: true, narrow: true };
    if (isPatient || state.to || state.from) return tables.ask(request);
    const answer = await tables.ask({ ...request, milliseconds: FIRST_LOOK });
    return answer.problem?.kind === "time" ? tables.ask(request) : answer;
  }

  async function run(isPatient = false) {
    outdate();
    const { report, problem } = await askTable(isPatient);
    if (problem) showProblem(problem, () => run(isPatient));
    if (!report) return;
    part("results").hidden = false;
    // A formula is about numbers, which a table from a position does not have.
    part("formula-card").hidden = Boolean(report.table.positions);
    showTable(report, isPatient || Boolean(state.to));
    if (!report.table.positions) await findFormula();
  }

  /** @type {(problem: import("./reports.js").Problem, retry: () => void) => void} */
  function showProblem(problem, retry) {
    fill(part("explore-problem"), problemBox(problem, retry));
    editor.mark(problem);
    part("results").hidden = part("formula-card").hidden = true;
  }

  async function findFormula() {
    fill(part("formula"), make("p", { class: "faint" }, words.running.discover));
    setStale("formula-card", false);
    const { report, problem } = await formulas.ask({ ...game(), explain: true });
    const code = report?.code.cpp ? codeParts("C++", words.copy, report.code.cpp) : [];
    if (report) fill(part("formula"), ...formulaParts(report, false), ...code);
    if (problem) fill(part("formula"), problemBox(problem, findFormula));
    if (problem?.line) editor.mark(problem);
  }

  /** @type {(report: Exploration, hadAllTime: boolean) => void} */
  function showTable(report, hadAllTime) {
    const { to, unfinished, constants, table } = report;
    field("to").placeholder = String(unfinished?.to ?? to ?? "");
    part("explore-player-field").hidden = (table.positions?.[0] ?? table).player === undefined;
    fill(part("table-heading"), words.tableFor(constants));
    fill(part("plot-heading"), words.plotFor(constants));
    const lack = unfinished && words.unfinished(`${to}`, `${unfinished.to}`, unfinished.error.kind);
    const more = !hadAllTime && unfinished?.error.kind === "time" && button(words.keepGoing, () => run(true));
    fill(part("unfinished"), lack, more);
    fill(part("table"), ...valueTable(report));
    setStale("results", false);
    showPlot(report);
  }

  /** Plays what the controls say now, whether or not its table has come. */
  async function playThis() {
    page.record({});
    let position = state.from || example()?.example_position;
    if (!position) {
      const { report, problem } = await askTable(false);
      if (!report && !problem) return;
      const usual = problem?.kind !== "input" && entryOf(page.catalog, state.subject)?.example_position;
      position = report?.example_position || usual || "";
      if (!position) {
        if (problem) return showProblem(problem, playThis);
        // What was typed last may not have been shown yet.
        run();
        return fill(part("explore-problem"), make("p", { class: "problem" }, words.noMoves));
      }
    }
    const { subject, exploreMisere: misere, explorePlayer: player } = state;
    page.change({ view: "play", game: subject.trim(), position, misere, player, moves: [] });
  }

  part("name").oninput = () => type({ subject: field("name").value });
  part("set").oninput = () => type({ set: field("set").value });
  part("to").oninput = () => type({ to: field("to").value, from: "" });
  part("from").oninput = () => type({ from: field("from").value, to: "" });
  part("explore-player").onchange = () => page.change({ explorePlayer: field("explore-player").value });
  part("explore-misere").onchange = () => page.change({ exploreMisere: field("explore-misere").checked });
  part("play-this").onclick = playThis;
  part("survey").onsubmit = (event) => event.preventDefault();
  part("survey").onkeydown = ({ key, target }) => {
    if (key === "Enter" && target instanceof HTMLInputElement) page.change({});
  };

  return {
    show() {
      showControls();
      run();
    },
    leave() {
      tables.abandon();
      formulas.abandon();
    },
  };
}
