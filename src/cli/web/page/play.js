// The Play view.

import { OWN_RULE } from "./address.js";
import { Piece, redraw } from "./board.js";
import { enable, field, fill, make, paragraphs, part, problemBox } from "./dom.js";
import { entryOf, gameFields } from "./reports.js";
import { Channel } from "./server.js";
import { xorTable } from "./tables.js";
import { sentences, words } from "./words.js";

/** @typedef {import("./reports.js").PlayReport} PlayReport */
/** @typedef {import("./reports.js").Move} Move */

/** The engine shows its move for this many milliseconds first, so that the table can be seen to change twice. */
const ENGINE_PAUSE = 800;
/**
 * The side that the engine plays, by who moves first.
 * @type {Record<string, number | undefined>}
 */
const ENGINE_SIDES = { engine: 0, you: 1 };

/**
 * @param {import("./main.js").Page} page
 * @returns {import("./main.js").View}
 */
export function startPlay(page) {
  const { state } = page;
  /** @type {Channel<PlayReport>} */
  const channel = new Channel("play");
  const why = /** @type {HTMLDetailsElement} */ (part("why"));
  let pause = 0;
  let hinting = false;
  let playersDiffer = false;

  const isEngine = (/** @type {number} */ side) => ENGINE_SIDES[state.first] === side;
  /** The number of a side's player, which is that of the rule where the players differ. */
  const playerOf = (/** @type {number} */ side) => (playersDiffer && state.player === "2" ? 2 - side : side + 1);
  /** @param {number} side */
  const nameOf = (side) =>
    state.first === "both" ? words.player(playerOf(side)) : isEngine(side) ? words.engine : words.you;
  /** @type {(report: PlayReport, move: Move) => string} */
  const describe = ({ noun }, move) => words.moveAt(words.component(noun, move.component), words.moveWords(move));

  /**
   * Asks about the state with `changes`, which take effect only if the server accepts them.
   * @param {Partial<import("./address.js").State>} [changes]
   * @param {boolean} [hint]
   * @returns {Promise<boolean | undefined>} Whether it did, unless a later question took this one's place.
   */
  async function attempt(changes, hint = false) {
    clearTimeout(pause);
    const { game, position, misere, moves, first, player } = { ...state, ...changes };
    const asked = { reply: hint, engine: ENGINE_SIDES[first], explain: why.open };
    part("match").setAttribute("aria-busy", "true");
    const request = { ...gameFields(game, state), position, misere, player: Number(player), moves, ...asked };
    const { report, problem } = await channel.ask(request);
    if (!report && !problem) return undefined;
    part("match").setAttribute("aria-busy", "false");
    fill(part("play-problem"), problemBox(problem, () => attempt(changes, hint)));
    // After a refused change, what is on show is still the state.
    part("match").hidden = !report && !changes;
    part("match").inert = false;
    if (!report) return false;
    page.record({ ...changes, moves: report.history.map(({ text }) => text) });
    if (changes?.position !== undefined) showSetup();
    showMatch(report, hint);
    return true;
  }

  const play = (/** @type {string} */ text) => attempt({ moves: [...state.moves, text] });

  function showSetup() {
    const entry = entryOf(page.catalog, state.game);
    const options = page.catalog.games.map(({ name }) => make("option", { value: name }, name));
    fill(part("game"), ...options, make("option", { value: OWN_RULE }, words.ownRule));
    field("game").value = state.game === OWN_RULE ? OWN_RULE : (entry?.name ?? "");
    part("parameter-field").hidden = state.game === OWN_RULE || entry?.name === state.game;
    field("parameter").value = state.game;
    field("position").value = state.position;
    field("first").value = state.first;
    field("player").value = state.player;
    field("misere").checked = state.misere;
  }

  /** @type {(report: PlayReport, hint: boolean) => void} */
  function showMatch(report, hint) {
    const { turn, over, history, reply } = report;
    const waiting = !over && !isEngine(turn);
    playersDiffer = report.player !== null;
    part("player-field").hidden = !playersDiffer;
    showStatus(report);
    const pieces = showBoard(report, waiting);
    showValues(report);
    const example = report.components.find(({ moves }) => moves.length > 0)?.moves[0].text;
    field("move").placeholder = report.of_piles ? words.moveExample : (example ?? "");

    const items = history.map((move) => make("li", {}, make("b", {}, nameOf(move.side)), describe(report, move)));
    fill(part("history"), ...items);
    part("history-card").hidden = history.length === 0;
    part("history").scrollTop = part("history").scrollHeight;

    const lastOwn = history.findLastIndex(({ side }) => !isEngine(side));
    const { missed, cost } = history[lastOwn] ?? {};
    const advise = report.points ? words.bestMove : report.winner === turn ? words.winningMove : words.bestTry;
    const reproach = missed && cost && words.missed(describe(report, missed), cost);
    fill(part("advice"), hint && reply ? advise(describe(report, reply)) : reproach);
    if (reply) pieces[reply.component - 1].suggest(reply);
    hinting = hint;
    if (reply && isEngine(turn) && !report.repeating) pause = window.setTimeout(() => play(reply.text), ENGINE_PAUSE);

    offer("hint", waiting, () => attempt({}, true));
    offer("undo", lastOwn >= 0, () => attempt({ moves: state.moves.slice(0, lastOwn) }));
    offer("restart", history.length > 0, () => attempt({ moves: [] }));
    part("typed").onsubmit = async (event) => {
      event.preventDefault();
      if (waiting && (await play(field("move").value))) field("move").value = "";
    };
  }

  /** @type {(id: string, enabled: boolean, act: () => void) => void} */
  function offer(id, enabled, act) {
    enable(part(id), enabled);
    part(id).onclick = enabled ? act : null;
  }

  /** @param {PlayReport} report */
  function showStatus({ turn, winner, points, margin, over, ended, repeating, components }) {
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
    const guide = kind && (kind === "stones" ? words.clickStone : words.clickSquare);
    fill(part("rules"), sentences(entry && words.ruleOf(entry), ending, guide));
  }

  /** @type {(report: PlayReport, waiting: boolean) => Piece[]} */
  function showBoard({ noun, components, position, reply, turn, player }, waiting) {
    /** @type {(index: number, place: number, digits: string) => Promise<void>} */
    const edit = async (index, place, digits) => {
      const edited = components.map(({ numbers }, other) => (other === index ? numbers.with(place, digits) : numbers));
      const text = edited.map((numbers) => numbers.join(" ")).join(position?.includes("+") ? " + " : " ");
      // The engine would answer the edit at once, before its effect could be seen.
      const first = state.first === "engine" ? "you" : state.first;
      const refused = (await attempt({ position: text, moves: [], first, player: String(player ?? 1) })) === false;
      if (refused && reply && isEngine(turn)) play(reply.text);
    };
    const pieces = components.map(
      (component, index) =>
        new Piece(words.component(noun, index + 1), component, {
          play: waiting ? (move) => play(move.text) : null,
          edit: position === null ? null : (place, digits) => edit(index, place, digits),
        }),
    );
    const elements = pieces.length > 0 ? pieces.map(({ element }) => element) : [make("p", {}, words.nothingLeft)];
    redraw(part("board"), elements, part("restart"));
    return pieces;
  }

  /** @param {PlayReport} report */
  function showValues({ xor, noun, verdict }) {
    const columns = xor && (xor.total.value === "0" ? words.xorZero : words.xorNotZero);
    const value = verdict.value !== null && words.valueIs(String(verdict.value));
    const score = verdict.score !== undefined && words.scoreIs(String(verdict.score));
    // With points already scored, the outcome of what is left is not that of the game.
    const summary = score || sentences(columns ?? value, words.outcomes[verdict.outcome]);
    fill(part("values-heading"), xor ? words.xorHeading : words.verdictHeading);
    fill(part("values"), xor && xorTable(xor, noun), make("p", {}, summary));
    fill(part("explanation"), ...paragraphs(verdict.explanation ?? []));
  }

  /** @param {Partial<import("./address.js").State>} changes */
  const begin = (changes) => page.change({ ...changes, moves: [] });
  part("game").onchange = () => {
    const entry = page.catalog.games.find(({ name }) => name === field("game").value);
    begin(entry ? { game: entry.example_game, position: entry.example_position } : { game: OWN_RULE });
  };
  part("parameter").onchange = () => begin({ game: field("parameter").value.trim() });
  part("position").onchange = () => begin({ position: field("position").value });
  part("first").onchange = () => begin({ first: field("first").value });
  part("player").onchange = () => begin({ player: field("player").value });
  part("misere").onchange = () => begin({ misere: field("misere").checked });
  part("setup").onsubmit = (event) => event.preventDefault();
  why.ontoggle = () => why.open && attempt({}, hinting);

  return {
    show() {
      showSetup();
      // The board on show may be that of another game.
      part("match").inert = true;
      attempt();
    },
    leave() {
      clearTimeout(pause);
      channel.abandon();
    },
  };
}
