// The Problem view: from a problem file and its sample to a formula and a submission.

import { button, field, fill, make, paragraphs, part, problemBox, setFields, setStale } from "./dom.js";
import { Drafts } from "./drafts.js";
import { Editor } from "./editor.js";
import { codeParts, evidenceBadge, formulaParts, inEnglish } from "./formula.js";
import { Job } from "./job.js";
import { PROBLEMS } from "./problems.js";
import { words } from "./words.js";

/** @typedef {import("./reports.js").Problem} Problem */
/** @typedef {import("./reports.js").Submission} Submission */
/** @typedef {import("./address.js").State} State */

const OWN_PROBLEM = "own";
const EXAMPLES = /** @type {(keyof typeof PROBLEMS)[]} */ (Object.keys(PROBLEMS));

/**
 * The first word at which two outputs differ, as a judge compares them.
 * @param {string} got
 * @param {string} expected
 */
function firstDifference(got, expected) {
  /** @param {string} text */
  const wordsOf = (text) =>
    text.split("\n").flatMap((line, index) => (line.match(/\S+/g) ?? []).map((word) => ({ word, line: index + 1 })));
  const [own, wanted] = [wordsOf(got), wordsOf(expected)];
  const longer = own.length < wanted.length ? wanted : own;
  const place = longer.findIndex((_, index) => own[index]?.word !== wanted[index]?.word);
  if (place < 0) return null;
  return { line: (own[place] ?? wanted[place]).line, got: own.at(place)?.word, expected: wanted.at(place)?.word };
}

/**
 * @param {import("./main.js").Page} page
 * @returns {import("./main.js").View}
 */
export function startProblem(page) {
  const { state } = page;
  /** @type {Job<{output: string}>} */
  const answers = new Job("judge");
  /** @type {Job<Submission>} */
  const submissions = new Job("emit");
  /** @type {Job<import("./reports.js").Discovery>} */
  const formulas = new Job("discover");
  const drafts = new Drafts(["problem", "input", "output"], () => EXAMPLES.map((name) => PROBLEMS[name].problem));
  const editor = new Editor("file", () => {
    outdateAnswer();
    outdateSubmission();
    type({ problem: editor.text });
  });
  /** @type {{answer?: Problem, file?: Problem}} */
  const faults = {};

  /** @param {Partial<State>} changes */
  function type(changes) {
    drafts.keep({ ...state, ...changes }, state.problem);
    page.type(changes);
  }

  function outdateAnswer() {
    answers.abandon();
    setStale("answer", true);
    fill(part("sample-warning"));
    faults.answer = undefined;
    showFaults();
  }

  function outdateSubmission() {
    submissions.abandon();
    formulas.abandon();
    dimSubmission();
  }

  function dimSubmission() {
    setStale("submission", true);
    setStale("problem-formula", true);
    faults.file = undefined;
    showFaults();
  }

  /** A fault of the file stops both the answer and the submission, and is told once. */
  function showFaults() {
    const { answer, file } = faults;
    fill(part("file-problem"), problemBox(file));
    // The message of a bad input starts with the line of the input, which that of the file would contradict.
    const own = answer?.message === file?.message ? undefined : answer && { ...answer, line: undefined };
    fill(part("answer-problem"), problemBox(own, findAnswer));
    editor.mark(file ?? answer);
  }

  function showControls() {
    const option = (/** @type {string} */ value, /** @type {string} */ text) => make("option", { value }, text);
    const examples = EXAMPLES.map((name) => option(name, words.problemExamples[name]));
    const [own, current] = [drafts.menu(state), EXAMPLES.find((name) => PROBLEMS[name].problem === state.problem)];
    const group = make("optgroup", { label: words.examples }, ...examples);
    fill(part("example"), option(OWN_PROBLEM, words.ownProblem), own.group, group);
    part("example").onchange = () => {
      const choice = field("example").value;
      const example = EXAMPLES.find((name) => name === choice);
      const picked = example ? PROBLEMS[example] : (own.drafts.get(choice) ?? drafts.all.at(0));
      drafts.keep(state);
      page.change({ ...picked });
    };
    const { input, output, code, timeLimit, memoryLimit } = state;
    setFields({ example: current ?? OWN_PROBLEM, input, output, code });
    setFields({ "time-limit": timeLimit, "memory-limit": memoryLimit });
    field("search").checked = state.search;
    fill(part("readers"), ...paragraphs(words.readers));
    editor.text = state.problem;
  }

  async function findAnswer() {
    setStale("answer", true);
    const { problem: rule, input } = state;
    const { report, problem } = input.trim() ? await answers.ask({ rule, input }) : {};
    if (input.trim() && !report && !problem) return;
    const isCompared = report && state.output.trim() !== "";
    const difference = isCompared && firstDifference(report.output, state.output);
    const verdict = difference ? words.differs(difference) : words.matches;
    const excuse = problem ? ["time", "memory"].includes(problem.kind) && words.sampleTooLarge : words.noSample;
    fill(
      part("answer"),
      report && make("pre", { class: "code", tabindex: "0" }, report.output || words.noOutput),
      isCompared && make("p", { class: difference ? "problem" : "agrees" }, verdict),
      !report && excuse && make("p", { class: "faint" }, excuse),
    );
    setStale("answer", false);
    const isWrong = difference || problem?.kind === "input";
    fill(part("sample-warning"), isWrong && make("p", { class: "problem" }, words.sampleFails));
    faults.answer = problem;
    showFaults();
  }

  async function findSubmission() {
    dimSubmission();
    fill(part("submission"), make("p", { class: "faint" }, words.running.emit));
    const { problem: rule, code: language, search, timeLimit, memoryLimit } = state;
    const request = { rule, language, search, time_limit: timeLimit, memory_limit: memoryLimit };
    const { report, problem } = await submissions.ask(request);
    if (!report && !problem) return;
    faults.file = problem?.kind === "input" && problem.line ? problem : undefined;
    showFaults();
    fill(part("submission"), ...(report ? submissionParts(report) : refusalParts(problem)));
    setStale("submission", false);

    const isOpen = report || problem?.kind === "undecided";
    part("problem-formula-card").hidden = !isOpen;
    if (report?.discovery) showFormula(formulaParts(report.discovery, true));
    else if (isOpen) await findFormula();
  }

  /** A submission that searches has no formula, but the game may. */
  async function findFormula() {
    showFormula([make("p", { class: "faint" }, words.running.discover)]);
    const { report, problem } = await formulas.ask({ rule: state.problem, explain: true });
    if (report || problem) showFormula(report ? formulaParts(report, true) : [problemBox(problem, findFormula)]);
  }

  /** @param {import("./dom.js").Child[]} parts */
  function showFormula(parts) {
    fill(part("problem-formula"), ...parts);
    setStale("problem-formula", false);
  }

  /** @param {Problem} [problem] */
  function refusalParts(problem) {
    if (faults.file) return [make("p", { class: "faint" }, words.mendFile)];
    const isDeclined = problem?.settings?.includes("search");
    const offer = isDeclined && button(words.useSearch, () => page.change({ search: true }));
    return [problemBox(problem, findSubmission), isDeclined && make("p", {}, words.declined), offer];
  }

  /** @param {Submission} submission */
  function submissionParts(submission) {
    const badge = submission.discovery ? evidenceBadge(submission) : make("span", { class: "badge good" }, words.exact);
    return [
      make("p", {}, badge),
      make("div", { class: "faint" }, ...paragraphs(words.remarksOn(submission))),
      inEnglish(submission.remarks),
      ...codeParts(state.code === "cpp" ? "C++17" : "Python 3", words.copySubmission, submission.text),
    ];
  }

  for (const name of /** @type {const} */ (["input", "output"])) {
    part(name).oninput = () => {
      outdateAnswer();
      type({ [name]: field(name).value });
    };
  }
  for (const [id, name] of Object.entries({ "time-limit": "timeLimit", "memory-limit": "memoryLimit" })) {
    part(id).oninput = () => {
      outdateSubmission();
      page.type({ [name]: field(id).value });
    };
  }
  part("code").onchange = () => page.change({ code: field("code").value });
  part("search").onchange = () => page.change({ search: field("search").checked });
  part("judge").onsubmit = (event) => event.preventDefault();

  let shown = "";
  return {
    show() {
      // A new sample leaves the submission, and the search for it, as they are.
      const { problem, code, search, timeLimit, memoryLimit } = state;
      const question = JSON.stringify([problem, code, search, timeLimit, memoryLimit, words.tag]);
      const isSame = question === shown && !part("submission").inert;
      shown = question;
      showControls();
      outdateAnswer();
      findAnswer();
      if (isSame) return;
      formulas.abandon();
      findSubmission();
    },
    leave() {
      shown = "";
      for (const job of [answers, submissions, formulas]) job.abandon();
    },
  };
}
