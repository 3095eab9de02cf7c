// The page in English. Every other language has the same shape.

/** @typedef {import("./reports.js").Move} Move */

/** @param {import("./reports.js").Whole?} count */
const points = (count) => `${count} ${count === 1 ? "point" : "points"}`;

export const english = {
  tag: "en",
  betweenSentences: " ",
  otherLanguage: "中文",
  theme: "Switch between light and dark",
  play: "Play",
  explore: "Explore",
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
  /** @type {Record<string, string>} */
  outcomes: { N: "The player to move wins.", P: "The player to move loses.", D: "Neither player can force a win." },
  /** @param {string} value */
  valueIs: (value) => `Its Grundy value is ${value}.`,
  /** @param {string} score */
  scoreIs: (score) => `With best play from here, the points of the player to move less the opponent's are ${score}.`,
  why: "Why?",

  gallery: "Gallery",
  builtIn: "Built in",
  constants: "Constants",
  upTo: "Table up to",
  orFrom: "Or from position",
  playThis: "Play this game",
  rule: "Rule",
  editorHelp: "Python: moves yields each position that is one move away. Tab indents; Esc and then Tab leaves.",
  plot: "Plot",
  download: "Download SVG",
  table: "Table",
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
  searching: "Looking for a formula…",
  nothingFound: "No formula was found.",
  proved: "Proved",
  /** @param {string} size */
  conjectured: (size) => `Conjectured: checked up to ${size}`,
  copy: "Copy the C++",
  copied: "Copied",
  copyByHand: "Selected: press Ctrl-C",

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
    offline: "The server does not answer. Is “grundy serve” still running?",
  },
};
