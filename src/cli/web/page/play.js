// The Play view.

import { DEFAULTS, OWN_RULE } from "./address.js";
import { Piece, redraw } from "./board.js";
import { Coins } from "./coins.js";
import { button, enable, field, fill, make, part, problemBox } from "./dom.js";
import { docstringOf } from "./drafts.js";
import { Job } from "./job.js";
import { entryOf, gameFields } from "./reports.js";
import { Setup } from "./setup.js";
import { bitStrip } from "./tables.js";
import { forgetTyping, holdClicks } from "./typing.js";
import { namesOf, showVerdict } from "./verdict.js";
import { sentences, words } from "./words.js";

/** @typedef {import("./reports.js").PlayReport} PlayReport */
/** @typedef {import("./reports.js").Move} Move */
/** @typedef {import("./reports.js").Problem} Problem */
/** @typedef {import("./setup.js").Changes} Changes */

/** The engine shows its move for this many milliseconds first, so that the table can be seen to change twice. */
const ENGINE_PAUSE = 800;
const FIRST_GAME = { game: DEFAULTS.game, position: DEFAULTS.position };
/**
 * The side that the engine plays, by who moves first.
 * @type {Record<string, number | undefined>}
 */
const ENGINE_SIDES = { engine: 0, you: 1 };

/**
 * What was typed into the box of a pile, if it is one number. There a comma or a space can only group thousands.
 * @param {string} typed
 */
function oneNumber(typed) {
  const text = typed.normalize("NFKC").trim();
  if (/^-?\d{1,3}([, _]\d{3})+$/.test(text)) return text.replace(/[, _]/g, "");
  return /^-?\d+((\^|e)\d+([+-]\d+)?)?$/i.test(text) ? text : null;
}

/**
 * @param {import("./main.js").Page} page
 * @returns {import("./main.js").View}
 */
export function startPlay(page) {
  const { state } = page;
  /** @type {Job<PlayReport>} */
  const job = new Job("play");
  const setup = new Setup(page, (changes) => act(changes, "play-problem"));
  const why = /** @type {HTMLDetailsElement} */ (part("why"));
  let pause = 0;
  let hinting = false;
  let playersDiffer = false;
  /** @type {PlayReport | undefined} */
  let shown;

  const isEngine = (/** @type {number} */ side) => ENGINE_SIDES[state.first] === side;
  /** The number of a side's player, which is that of the rule where the players differ. */
  const playerOf = (/** @type {number} */ side) => (playersDiffer && state.player === "2" ? 2 - side : side + 1);
  /** @param {number} side */
  const nameOf = (side) =>
    state.first === "both" ? words.player(playerOf(side)) : isEngine(side) ? words.engine : words.you;
  /** @type {(report: PlayReport, move: Move) => string} */
  const describe = ({ noun, coins }, move) => {
    const deed = words.moveWords(move);
    return coins ? words.alone(deed) : words.moveAt(words.component(noun, move.component), deed);
  };

  /**
   * Asks about the state with `changes`, which take effect only if they are accepted.
   * @param {Changes} changes
   * @param {{hint?: boolean, isStep?: boolean, lenient?: boolean}} [how]
   */
  async function attempt(changes, { hint = false, isStep = false, lenient = false } = {}) {
    clearTimeout(pause);
    const { game, position, misere, moves, first, player } = { ...state, ...changes };
    const asked = { reply: hint, engine: ENGINE_SIDES[first], explain: why.open, lenient };
    part("match").setAttribute("aria-busy", "true");
    const request = { ...gameFields(game, state), position, misere, player: Number(player), moves, ...asked };
    const { report, problem } = await job.ask(request);
    if (report || problem) part("match").setAttribute("aria-busy", "false");
    if (report) {
      page.record({ ...changes, moves: report.history.map(({ text }) => text) }, isStep);
      showMatch(report, hint);
    }
    return { report, problem };
  }

  /**
   * Does what the user asks, or else says why not in the element `place`, and goes on with the game as it was.
   * @param {Changes} changes
   * @returns {Promise<boolean | undefined>} Whether it did, unless a later question took this one's place.
   */
  async function act(changes, place = "move-problem", hint = false) {
    clearProblems();
    if (place !== "play-problem") setup.show();
    const { report, problem } = await attempt(changes, { hint, isStep: true });
    if (report) setup.show();
    if (!problem) return report && true;
    const remark = shown && place === "play-problem" && make("p", { class: "faint" }, words.gameKept);
    refuse(place, problem, () => act(changes, place, hint), remark);
    letEngineMove();
    return false;
  }

  /** @type {(place: string, problem: Problem, retry: () => void, remark?: import("./dom.js").Child) => void} */
  function refuse(place, problem, retry, remark) {
    const mend = button(words.editRule, () => page.change({ view: "explore", subject: OWN_RULE }));
    fill(part(place), problemBox(problem, retry, remark, Boolean(problem.line) && make("p", {}, mend)));
    part(place).scrollIntoView({ block: "nearest" });
  }

  function clearProblems() {
    fill(part("play-problem"));
    fill(part("move-problem"));
  }

  /** Shows the game of the address. Of a link that was cut off, it shows as much as makes sense. */
  async function open() {
    const { game, position, moves } = state;
    const { report, problem } = await attempt({}, { lenient: true });
    if (report && report.history.length < moves.length) {
      fill(part("play-problem"), make("p", { class: "problem" }, words.movesDropped(report.history.length)));
    }
    if (!problem) return;
    part("match").hidden = true;
    refuse("play-problem", problem, open);
    if (problem.kind !== "input" || game === OWN_RULE) return;
    const entry = entryOf(page.catalog, game);
    const usual = entry ? { game: entry.example_game, position: entry.example_position } : FIRST_GAME;
    if (!(await attempt({ ...usual, moves: [] })).report) return;
    setup.show({ game, position });
    refuse("play-problem", problem, open, make("p", { class: "faint" }, words.exampleShown));
  }

  const play = (/** @type {string} */ text) => act({ moves: [...state.moves, text] });

  function letEngineMove() {
    clearTimeout(pause);
    const reply = shown && isEngine(shown.turn) && !shown.repeating && shown.reply;
    if (!reply) return;
    pause = window.setTimeout(async () => {
      const { problem } = await attempt({ moves: [...state.moves, reply.text] });
      if (problem) refuse("move-problem", problem, () => play(reply.text));
    }, ENGINE_PAUSE);
  }

  /** @type {(report: PlayReport, hint: boolean) => void} */
  function showMatch(report, hint) {
    const { turn, over, history, reply } = (shown = report);
    const waiting = !over && !isEngine(turn);
    playersDiffer = report.player !== null;
    part("match").hidden = part("match").inert = false;
    part("player-field").hidden = !playersDiffer;
    showStatus(report);
    const suggest = showBoard(report, waiting);
    showVerdict(report, state.misere, entryOf(page.catalog, state.game));
    const example = report.components.find(({ moves }) => moves.length > 0)?.moves[0].text;
    field("move").placeholder = report.of_piles ? words.moveExample : (example ?? "");

    const items = history.map((move) => make("li", {}, make("b", {}, nameOf(move.side)), describe(report, move)));
    fill(part("history"), ...items);
    part("history-card").hidden = history.length === 0;
    part("history").scrollTop = part("history").scrollHeight;

    const lastOwn = history.findLastIndex(({ side }) => !isEngine(side));
    const { missed, cost } = history[lastOwn] ?? {};
    const advise = report.points ? words.bestMove : report.winner === turn ? words.winningMove : words.bestTry;
    if (hint && reply && waiting) {
      fill(part("advice"), advise(describe(report, reply)), button(words.playHint, () => play(reply.text)));
    } else {
      fill(part("advice"), missed && cost && words.missed(describe(report, missed), cost));
    }
    if (reply) suggest(reply);
    hinting = hint;
    letEngineMove();

    offer("hint", waiting, () => act({}, "move-problem", true));
    offer("undo", lastOwn >= 0, () => act({ moves: state.moves.slice(0, lastOwn) }));
    offer("restart", history.length > 0, () => act({ moves: [] }));
    part("typed").onsubmit = async (event) => {
      event.preventDefault();
      if (waiting && (await play(field("move").value))) field("move").value = "";
    };
  }

  /** @type {(id: string, enabled: boolean, deed: () => void) => void} */
  function offer(id, enabled, deed) {
    enable(part(id), enabled);
    part(id).onclick = enabled ? deed : null;
  }

  /** @param {PlayReport} report */
  function showStatus({ turn, winner, points, margin, over, ended, repeating, components, coins, constants }) {
    const stalled = repeating && isEngine(turn);
    const result = winner === null ? words.isDrawn : words.hasWon(nameOf(winner));
    const headline = over || stalled ? result : words.toMove(nameOf(turn));
    const prospect = winner === null ? words.willDraw : words.willWin(nameOf(winner), margin);
    const forecast = stalled ? words.movesForEver : ended ? words.gameEnded : over ? words.gameOver : prospect;
    const tone = winner === null ? "" : isEngine(winner) || (state.first === "both" && winner === 1) ? "bad" : "good";
    fill(part("status"), make("strong", {}, headline), make("span", { class: `badge ${tone}` }, forecast));

    const roles = playersDiffer && state.first !== "both" && words.youAre(playerOf(isEngine(0) ? 1 : 0));
    const tally = points && words.tally(points.map((total, side) => [nameOf(side), String(total)]));
    fill(part("standing"), sentences(roles, tally));

    const entry = entryOf(page.catalog, state.game);
    const kind = components.find(({ moves }) => moves.some(({ clicks }) => clicks))?.board?.kind;
    const ending = points ? words.mostPointsWins : state.misere ? words.lastMoveLoses : words.lastMoveWins;
    const guide = coins ? words.clickCoins : kind && (kind === "stones" ? words.clickStone : words.clickSquare);
    const docstring = state.game === OWN_RULE && docstringOf(state.rule);
    const general = [entry && words.ruleOf(entry), constants.length > 0 && words.constantsAre(constants)];
    fill(part("rules"), docstring && `${docstring} `, sentences(...general, ending, guide));
  }

  /**
   * Starts again from the position on show, with one number changed.
   * @type {(report: PlayReport, index: number, place: number, typed: string) => Promise<boolean | undefined>}
   */
  async function edit({ components, position, player }, index, place, typed) {
    const digits = oneNumber(typed);
    if (digits === null) {
      fill(part("move-problem"), make("p", { class: "problem" }, words.oneNumber));
      return false;
    }
    const edited = components.map(({ numbers }, other) => (other === index ? numbers.with(place, digits) : numbers));
    const text = edited.map((numbers) => numbers.join(" ")).join(position?.includes("+") ? " + " : " ");
    // The engine would answer the edit at once, before its effect could be seen.
    const first = state.first === "engine" ? "you" : state.first;
    return act({ position: text, moves: [], first, player: String(player ?? 1) });
  }

  /**
   * Gives the way to mark a move.
   * @type {(report: PlayReport, waiting: boolean) => (move: Move) => void}
   */
  function showBoard(report, waiting) {
    const { components, position, coins, xor } = report;
    const choose = waiting ? (/** @type {Move} */ move) => play(move.text) : null;
    const isBeside = xor && !coins && components.length > 0;
    fill(part("total"), isBeside && words.xor, isBeside && bitStrip(xor, xor.total));
    if (coins) {
      const board = new Coins(coins, components.flatMap(({ moves }) => moves), choose);
      redraw(part("board"), [board.element], part("restart"));
      return (move) => board.suggest(move);
    }
    const pieces = namesOf(report).map((name, index) => {
      /** @type {import("./board.js").Handlers} */
      const handlers = { play: choose, edit: position === null ? null : (...typed) => edit(report, index, ...typed) };
      return new Piece(name, components[index], handlers, xor ? bitStrip(xor, xor.rows[index]) : undefined);
    });
    const elements = pieces.length > 0 ? pieces.map(({ element }) => element) : [make("p", {}, words.nothingLeft)];
    redraw(part("board"), elements, part("restart"));
    return (move) => pieces[move.component - 1].suggest(move);
  }

  holdClicks();
  part("play").oninput = clearProblems;
  why.ontoggle = () => why.open && act({}, "move-problem", hinting);

  return {
    show() {
      forgetTyping();
      setup.show();
      clearProblems();
      // The board on show may be that of another game.
      shown = undefined;
      part("match").inert = true;
      open();
    },
    leave() {
      clearTimeout(pause);
      job.abandon();
    },
  };
}
