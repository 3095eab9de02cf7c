// The shapes of the reports, and the games that requests are about.

import { OWN_RULE } from "./address.js";

/** @typedef {number | string} Whole An integer. One too long for a JavaScript number is its digits. */
/** @typedef {{line?: number, column?: number, length?: number}} Span The part of the rule that is at fault. */
/** @typedef {{kind: string, message: string, hint?: string, settings?: string[]} & Span} Problem */
/** @typedef {{at: number[], takes: number[][], mirrored?: Move}} Click */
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
 * @property {number[][]} [turns]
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
/** @typedef {{first: number[], last: number[], heads: number[][]}} Coins */
/** @typedef {{component: number, value: Whole, count: number, moves: Valued[], reached: Whole[]}} Mex */
/** @typedef {Move & {value: Whole}} Valued */
/**
 * @typedef {object} Reasons
 * @property {Mex[]} mex
 * @property {(Move & {winner: number?, margin: Whole?})[]} options
 */
/** @typedef {{value: string, binary: string}} XorRow */
/** @typedef {{rows: XorRow[], total: XorRow, last_place: number, cut: boolean}} XorTable */
/**
 * @typedef {object} PlayReport
 * @property {string} noun
 * @property {string[]} constants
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
 * @property {Verdict & {moves: {component: number}[]}} verdict
 * @property {Reasons} [reasons]
 * @property {Coins?} coins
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
/**
 * @typedef {object} Exploration
 * @property {Whole?} to
 * @property {Table} table
 * @property {string[]} constants
 * @property {{to: Whole, error: Problem}?} unfinished
 * @property {number?} period
 * @property {string?} plot
 * @property {{width: number, svg: string}[]} narrow_plots
 * @property {string?} example_position
 */
/** @typedef {{evidence?: string, checked_to?: Whole}} Evidence */
/**
 * @typedef {object} Induction
 * @property {"induction"} method
 * @property {"losing" | "value"} subject
 * @property {boolean} misere
 * @property {{kind: string, sum?: string?, names?: string[], ceiling?: Whole}} descent
 * @property {boolean} splits
 * @property {{positions: string[], complete: boolean}?} ends
 * @property {{kind: string, of?: string, modulus?: number, falls?: string[]}?} change
 * @property {string[]?} winning_moves
 */
/** @typedef {{longest_list: number?, settings: string[], paragraphs: string[]}} Scope */
/** @typedef {(Induction | {method: "periodicity", game: string}) & Scope} Proof */
/**
 * @typedef {object} Findings
 * @property {{subject: string, formula: string}[]} statements
 * @property {{preperiod: Whole, length: Whole, saltus: Whole}?} period
 * @property {string[]} constants
 * @property {Proof?} proof
 */
/**
 * @typedef {object} DiscoveryFields
 * @property {boolean} found
 * @property {string?} losing
 * @property {string?} value
 * @property {string} [score]
 * @property {string[]} definitions
 * @property {string} grounds
 * @property {string[]} notes
 * @property {string[]} views
 * @property {{cpp?: string}} code
 * @property {Findings} findings
 */
/** @typedef {DiscoveryFields & Evidence} Discovery */
/**
 * @typedef {object} SubmissionFields
 * @property {string} text
 * @property {string[]} remarks
 * @property {number?} seconds
 * @property {number?} bytes
 * @property {Discovery?} discovery
 */
/** @typedef {SubmissionFields & Evidence} Submission */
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
