// The state of the page, and its form in the address. Links outlive releases: a change to a name or a default here
// needs a new version, and the old one must still be read.

const VERSION = "1";

/** In place of the name of a game: the rule in the editor. */
export const OWN_RULE = "rule.py";

/**
 * @typedef {object} State
 * @property {string} view "play", "explore" or "problem".
 * @property {string} language "en", "zh", or "" for the browser's.
 * @property {string} theme "light", "dark", or "" for the system's.
 * @property {string} game The game in Play.
 * @property {string} position Where it started.
 * @property {boolean} misere
 * @property {string} first "you", "engine", or "both" for two players.
 * @property {string} player "1" or "2": whose moves are made first, where the players differ.
 * @property {string[]} moves
 * @property {string} subject The game in Explore.
 * @property {string} rule
 * @property {string} set The constants of the rule.
 * @property {string} to The size of the table, or "" for the usual one.
 * @property {string} from A position whose table lists what play can reach, or "" for a table by size.
 * @property {boolean} exploreMisere
 * @property {string} explorePlayer
 * @property {string} problem The problem file.
 * @property {string} input The sample of its statement.
 * @property {string} output What the statement gives for that.
 * @property {string} code "cpp" or "python": the language of the submission.
 * @property {string} timeLimit The judge's, in seconds, or "" for the usual one.
 * @property {string} memoryLimit The same in megabytes.
 * @property {boolean} search Whether the submission is a brute force.
 */

/** @type {Readonly<State>} */
export const DEFAULTS = {
  view: "play",
  language: "",
  theme: "",
  game: "nim",
  position: "3 5 7",
  misere: false,
  first: "you",
  player: "1",
  moves: [],
  subject: OWN_RULE,
  rule: `"""Take 1, 3 or 4 stones."""

def moves(n):
    for k in (1, 3, 4):
        if k <= n:
            yield n - k
`,
  set: "",
  to: "",
  from: "",
  exploreMisere: false,
  explorePlayer: "1",
  problem: `"""Take 1, 3 or 4 stones from a huge pile."""

from grundy import *

def moves(n):
    for k in (1, 3, 4):
        if k <= n:
            yield n - k

def main():
    for _ in range(read(1, 1000)):
        n = read(1, 10**18)
        print("First" if wins(n) else "Second")
`,
  input: "3\n2\n5\n100\n",
  output: "Second\nFirst\nSecond\n",
  code: "cpp",
  timeLimit: "",
  memoryLimit: "",
  search: false,
};

/** @type {Record<string, string[] | undefined>} */
const CHOICES = {
  view: ["play", "explore", "problem"],
  language: ["en", "zh"],
  theme: ["light", "dark"],
  first: ["you", "engine", "both"],
  player: ["1", "2"],
  explorePlayer: ["1", "2"],
  code: ["cpp", "python"],
};

/**
 * The part of the address from "#" on. Whatever has its default is left out.
 * @param {State} state
 */
export function encode(state) {
  const fields = new URLSearchParams({ v: VERSION });
  for (const name of /** @type {(keyof State)[]} */ (Object.keys(DEFAULTS))) {
    const value = state[name];
    if (Array.isArray(value)) value.forEach((move) => fields.append("m", move));
    else if (value !== DEFAULTS[name]) fields.set(name, value === true ? "1" : String(value));
  }
  return `#${fields}`;
}

/**
 * The state in an address. `understood` is false for a link of another version, which gives the defaults.
 * @param {string} hash
 * @returns {{state: State, understood: boolean}}
 */
export function decode(hash) {
  const fields = new URLSearchParams(hash.replace(/^#/, ""));
  const understood = (fields.get("v") ?? VERSION) === VERSION;
  const entries = Object.entries(DEFAULTS).map(([name, usual]) => {
    if (Array.isArray(usual)) return [name, understood ? fields.getAll("m") : []];
    const text = understood ? fields.get(name) : null;
    if (text === null || CHOICES[name]?.includes(text) === false) return [name, usual];
    return [name, typeof usual === "boolean" ? text === "1" : text];
  });
  return { state: Object.fromEntries(entries), understood };
}
