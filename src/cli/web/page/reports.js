// The shapes of the reports, and the games that requests are about.

import { OWN_RULE } from "./address.js";

/** @typedef {number | string} Whole An integer. One too long for a JavaScript number is its digits. */
/** @typedef {{line?: number, column?: number, length?: number}} Span The part of the rule that is at fault. */
/** @typedef {{kind: string, message: string, hint?: string} & Span} Problem */
/** @typedef {{at: number[], takes: number[][]}} Click */
/**
 * @typedef {object} Move
 * @property {string} text
 * @property {number} component
 * @property {string} words
 * @property {string} symbols
 * @property {Whole} [points]
 * @property {boolean} [again]
 * @property {boolean} [ends]
 * @property {string} [ending]
 * @property {Click[]} [clicks]
 */
/** @typedef {{kind: "win" | "draw" | "points", points: Whole?}} Cost */
/** @typedef {{kind: "stones", rows: number[]} | {kind: "squares", rows: string[]}} Board */
/**
 * @typedef {object} Component
 * @property {string[]} numbers
 * @property {string} text
 * @property {boolean} plain
 * @property {boolean} signed
 * @property {Board?} board
 * @property {string?} picture
 * @property {Move[]} moves
 * @property {boolean} capped
 */
/** @typedef {{outcome: string, value: Whole?, score?: Whole, player?: number, explanation?: string[]}} Verdict */
/** @typedef {{value: string, binary: string}} XorRow */
/** @typedef {{rows: XorRow[], total: XorRow, last_place: number, cut: boolean}} XorTable */
/**
 * @typedef {object} PlayReport
 * @property {string} noun
 * @property {boolean} of_piles
 * @property {string?} position
 * @property {number} turn
 * @property {number?} player
 * @property {number?} winner
 * @property {Whole[]?} points
 * @property {Whole?} margin
 * @property {boolean} over
 * @property {boolean} ended
 * @property {boolean} repeating
 * @property {Verdict} verdict
 * @property {XorTable?} xor
 * @property {Component[]} components
 * @property {(Move & {side: number, missed?: Move, cost?: Cost})[]} history
 * @property {Move?} reply
 */
/** @typedef {Whole | null} Entry */
/** @typedef {Verdict & {position: string}} Row */
/**
 * @typedef {object} Table
 * @property {Entry[] | Entry[][]} [values]
 * @property {Entry[] | Entry[][]} [scores]
 * @property {Entry[] | Entry[][]} [outcomes]
 * @property {Whole[][]} [losing]
 * @property {Row[]} [positions]
 * @property {number} [player]
 */
/** @typedef {{to: Whole?, table: Table, period: number?, plot: string?, example_position: string?}} Exploration */
/**
 * @typedef {object} Discovery
 * @property {boolean} found
 * @property {string?} losing
 * @property {string?} value
 * @property {string[]} definitions
 * @property {string} [evidence]
 * @property {Whole} [checked_to]
 * @property {string} grounds
 * @property {string[]} notes
 * @property {string[]} views
 * @property {{cpp?: string}} code
 */
/** @typedef {{name: string, rule: string, theorem: string, example_game: string, example_position: string}} Game */
/** @typedef {{name: string, summary: string, rule: string, example_position: string}} GalleryRule */
/** @typedef {{games: Game[], gallery: GalleryRule[]}} Catalog */

/**
 * The fields of a request that say which game it is about.
 * @param {string} name
 * @param {import("./address.js").State} state
 */
export function gameFields(name, state) {
  return name === OWN_RULE ? { rule: state.rule, set: state.set } : { game: name };
}

/**
 * The row of the catalogue for a game such as "bash:3".
 * @param {Catalog} catalog
 * @param {string} name
 */
export function entryOf(catalog, name) {
  const family = /^[\d.]/.test(name) ? "CODE" : name.split(":")[0];
  const inFamily = (/** @type {Game} */ game) => game.name !== game.example_game && game.name.split(":")[0] === family;
  return catalog.games.find((game) => game.name === name) ?? catalog.games.find(inFamily);
}
