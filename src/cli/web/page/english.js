// The page in English. Every other language has the same shape.

/** @typedef {import("./reports.js").Move} Move */
/** @typedef {import("./reports.js").Discovery} Discovery */
/** @typedef {import("./dom.js").Block} Block */
/**
 * What an explanation of a verdict may draw on.
 * @typedef {object} Case
 * @property {import("./reports.js").PlayReport} report
 * @property {import("./reports.js").Reasons} reasons
 * @property {string[]} names Those of the components.
 * @property {boolean} misere
 * @property {import("./reports.js").Game} [entry]
 */

/** @param {import("./reports.js").Whole?} count */
const points = (count) => `${count} ${count === 1 ? "point" : "points"}`;

export const english = {
  tag: "en",
  betweenSentences: " ",
  otherLanguage: "中文",
  theme: "Switch between light and dark",
  play: "Play",
  explore: "Explore",
  problem: "Problem",
  running: {
    play: "Thinking…",
    table: "Running the rule…",
    discover: "Looking for a formula…",
    judge: "Answering the sample…",
    emit: "Writing the submission…",
  },
  stop: "Stop",
  inEnglish: "More, in English",
  otherVersion: "This link was made by another version of Grundy, so the page has started afresh.",

  game: "Game",
  spelling: "Parameters",
  start: "Starting position",
  firstMove: "First move",
  you: "You",
  engine: "Engine",
  firstPlayer: "Starts",
  playerOne: "Player 1",
  playerTwo: "Player 2",
  twoPlayers: "Two players",
  misere: "Misère: the last move loses",
  ownRule: "Your own rule",
  lastMoveWins: "Whoever cannot move loses.",
  lastMoveLoses: "Whoever cannot move wins.",
  mostPointsWins: "Whoever has more points at the end wins.",
  clickStone: "Click the first stone to take.",
  clickSquare: "Click a square to move.",
  /** @param {import("./reports.js").Game} game */
  ruleOf: (game) => `${game.rule}.`,
  /** @param {import("./reports.js").Game} game */
  theoremOf: (game) => game.theorem,
  /** @param {string[]} constants */
  constantsAre: (constants) => `Here ${constants.join(", ")}.`,
  clickCoins: "Click the coins to turn over.",
  head: "H",
  tail: "T",
  /** @param {boolean} isHead */
  side: (isHead) => String(isHead ? "heads" : "tails"),
  /** @param {string} move One that needs no component before it. */
  alone: (move) => move[0].toUpperCase() + move.slice(1),
  /** @param {string} place */
  coin: (place) => `Coin ${place}`,
  turnOver: "Turn these over",
  notAMove: "These coins do not make a move yet.",
  gameKept: "The game below goes on as it was.",
  exampleShown: "The link may have been cut off. An example is shown in its place.",
  /** @param {number} kept */
  movesDropped: (kept) => `Move ${kept + 1} of the link is cut off or not legal, so the game goes on from before it.`,
  oneNumber: "That box takes one number. Add piles under “Starting position”.",
  editRule: "Edit the rule",
  playHint: "Play it",
  /** @param {number} number */
  player: (number) => `Player ${number}`,
  /** @param {string} name */
  toMove: (name) => ({ You: "Your move", Engine: "The engine is moving…" })[name] ?? `${name} to move`,
  /** @param {string} name */
  hasWon: (name) => ({ You: "You win!", Engine: "The engine wins." })[name] ?? `${name} wins!`,
  /** @type {(name: string, margin: import("./reports.js").Whole?) => string} */
  willWin: (name, margin) => {
    const wins = { You: "you win", Engine: "the engine wins" }[name] ?? `${name} wins`;
    return `With best play ${wins}${margin === null ? "" : ` by ${points(margin)}`}`;
  },
  isDrawn: "A draw.",
  gameEnded: "The last move ended the game",
  movesForEver: "The engine can keep the turn for ever",
  /** @param {number} number */
  youAre: (number) => `You are player ${number}.`,
  /** @param {string[][]} totals The name and the points of each side. */
  tally: (totals) => `Points: ${totals.map(([name, total]) => `${name} ${total}`).join(", ")}.`,
  willDraw: "With best play it is a draw",
  gameOver: "No move is left",
  /** @type {(noun: string, number: number) => string} */
  component: (noun, number) => `${noun[0].toUpperCase()}${noun.slice(1)} ${number}`,
  /** @param {Move} move */
  moveWords: (move) => move.words,
  /** @type {(place: string, move: string) => string} */
  moveAt: (place, move) => `${place}: ${move}`,
  memory: "Remembered:",
  fewer: "One fewer",
  more: "One more",
  /** @type {(row: number, column: number) => string} */
  spot: (row, column) => `row ${row}, place ${column}`,
  /** @param {number} count */
  severalMoves: (count) => `${count} moves`,
  moreMoves: "There are more moves: type one below.",
  nothingLeft: "Nothing is left.",
  hint: "Hint",
  undo: "Undo",
  restart: "Start again",
  typeMove: "Type a move",
  moveExample: "take 2 from pile 1",
  move: "Move",
  /** @param {string} move */
  winningMove: (move) => `This wins. ${move}`,
  /** @param {string} move */
  bestTry: (move) => `No move wins against best play. This holds out. ${move}`,
  /** @param {string} move */
  bestMove: (move) => `This is best. ${move}`,
  /** @type {(move: string, cost: import("./reports.js").Cost) => string} */
  missed: (move, cost) =>
    ({
      win: `That let the win go. This would have won. ${move}`,
      draw: `That let the draw go. This would have kept it. ${move}`,
      points: `That cost ${points(cost.points)}. This was best. ${move}`,
    })[cost.kind],
  history: "Moves",
  xorHeading: "The values in binary",
  verdictHeading: "The position",
  value: "Value",
  xor: "XOR",
  xorZero: "Every column has an even number of 1s, so the XOR is 0.",
  xorNotZero: "The shaded columns have an odd number of 1s, so the XOR is not 0.",
  /** @param {string} value */
  valueInBits: (value) => `value ${value}`,
  /** @param {number} ones */
  misereOnes: (ones) =>
    "But no value exceeds 1, and then misère play reverses the rule: an odd number of 1s loses. " +
    `Here their number is ${ones}.`,
  misereLast:
    "Only one value exceeds 1, so misère play now departs from the rule: do not make the XOR 0, but bring that " +
    "value to 0 or 1 so that an odd number of 1s is left.",
  misereEarly:
    "Misère play follows the XOR while two or more values exceed 1. The exception comes when only one does: then " +
    "leave an odd number of 1s.",
  /** @type {Record<string, string>} */
  outcomes: { N: "The player to move wins.", P: "The player to move loses.", D: "Neither player can force a win." },
  /** @param {string} value */
  valueIs: (value) => `Its Grundy value is ${value}.`,
  /** @param {string} score */
  scoreIs: (score) => `With best play from here, the points of the player to move less the opponent's are ${score}.`,
  why: "Why?",
  /** @type {(about: Case) => Block[]} */
  reasonsFor: ({ report }) => report.verdict.explanation ?? [],

  drafts: "Written earlier",
  gallery: "Gallery",
  builtIn: "Built in",
  constants: "Constants",
  upTo: "Table up to",
  orFrom: "Or from position",
  playThis: "Play this game",
  rule: "Rule",
  editorHelp: "Python: moves yields each position that is one move away. Tab indents; Esc and then Tab leaves.",
  plot: "Plot",
  /** @param {string[]} constants */
  plotFor: (constants) => (constants.length > 0 ? `Plot for ${constants.join(", ")}` : "Plot"),
  download: "Download SVG",
  /** @param {string[]} constants */
  tableFor: (constants) => (constants.length > 0 ? `Table for ${constants.join(", ")}` : "Table"),
  /** @type {(done: string, asked: string, lack: string) => string} */
  unfinished: (done, asked, lack) => `The table stops at ${done}: there was not enough ${lack} to reach ${asked}.`,
  keepGoing: "Keep going",
  noMoves: "No position was found that has a move. Type one into “Or from position”.",
  tableHelp: "Grundy values. The player to move loses in the shaded cells.",
  scoresHelp: "The points of the player to move less the opponent's, with best play. Losses are shaded.",
  outcomesHelp: "The player to move wins at N, loses at P and draws at D.",
  columns: { position: "Position", player: "Player", outcome: "Outcome", value: "Value", score: "Score" },
  /** @param {number} length */
  foldedAt: (length) => `Lines are ${length} long, so that the period shows in the columns.`,
  gridHelp: "The first number picks the row.",
  losingPositions: "The positions that the player to move loses:",
  tableCut: "Only the start of the table is shown.",
  formula: "Formula",
  /** @param {Discovery} discovery */
  statementsOf: ({ losing, value, score }) => [...new Set([losing, value, score].flatMap((text) => text ?? []))],
  /** @param {Discovery} discovery */
  groundsOf: ({ grounds, notes, views }) => [grounds, ...notes, ...views],
  proof: "Proof",
  /** @type {(proof: import("./reports.js").Proof, findings: import("./reports.js").Findings) => string[]} */
  proofOf: (proof) => proof.paragraphs,
  nothingFound: "No formula was found.",
  proved: "Proved",
  /** @param {string} size */
  conjectured: (size) => `Conjectured: checked up to ${size}`,
  copy: "Copy the C++",
  copied: "Copied",
  copyByHand: "Selected: press Ctrl-C",

  whichProblem: "Problem",
  ownProblem: "Your own problem",
  examples: "Examples",
  problemExamples: {
    pile: "One huge pile",
    piles: "Several piles, with a constant from the input",
    cards: "A game with points",
  },
  problemFile: "Problem file",
  fileHelp: "moves is the game, and main reads the input with its limits. Tab indents; Esc and then Tab leaves.",
  readersHeading: "What main can call",
  /** @type {Block[]} */
  readers: [
    [
      ["Call", "Gives"],
      ["read(low, high)", "An integer. total=N bounds the sum over all cases"],
      ["read_list(n, low, high)", "A list of n integers"],
      ['read_word("ab", shortest, longest)', "A string of these letters"],
      ["read_tree(n), read_edges(n, m)", "A list of edges"],
      ['more(until="0 0")', "Whether another case follows"],
      ["constants(K=k)", "Sets a constant of the rule from the input"],
      ["wins(n), wins(split(*piles))", "Whether the player to move wins. Add misere=True if the last move loses"],
      ["value(n), score(n), outcome(n)", "The Grundy value, the lead in points, or WIN, LOSS or DRAW"],
      ["winning_moves(n)", "The positions that a winning move leaves"],
    ],
  ],
  sample: "Sample",
  sampleInput: "Input",
  sampleOutput: "Expected output",
  answer: "Answer, by exact search",
  noSample: "Paste the input of the statement's sample.",
  noOutput: "(nothing is printed)",
  sampleTooLarge: "This sample is too large for exact search. Keep only its small cases.",
  matches: "✓ It matches the expected output.",
  /** @param {{line: number, got?: string, expected?: string}} difference */
  differs: ({ line, got = "nothing", expected = "nothing" }) =>
    `Line ${line} differs: the file gives ${got}, but the statement has ${expected}.`,
  sampleFails: "The file does not pass the sample, so this program may solve another problem than yours.",
  submission: "Submission",
  codeLanguage: "Language",
  timeLimit: "Time limit (s)",
  memoryLimit: "Memory (MB)",
  bruteForce: "Brute force",
  exact: "Exact search",
  /** @param {import("./reports.js").Submission} submission */
  remarksOn: (submission) => submission.remarks,
  copySubmission: "Copy the submission",
  mendFile: "Mend the problem file first.",
  declined: "No program is offered that would fail at the limits. A brute force may still score on small subtasks.",
  useSearch: "Write a brute force",

  retry: "Try again",
  /** @param {number} line */
  atLine: (line) => `Line ${line}.`,
  /** @type {Record<string, string>} */
  problems: {
    input: "That does not work.",
    time: "Out of time.",
    memory: "Out of memory.",
    undecided: "Nothing was found.",
    busy: "Busy.",
    stopped: "Stopped.",
    offline: "The server does not answer. Is “grundy serve” still running?",
  },
};
