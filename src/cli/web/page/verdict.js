// The card beside the board: the values of a position, and why they decide it.

import { fill, make, paragraphs, part } from "./dom.js";
import { inEnglish } from "./formula.js";
import { showDecidingColumn, xorTable } from "./tables.js";
import { sentences, words } from "./words.js";

/** @typedef {import("./reports.js").PlayReport} PlayReport */

/**
 * What the components are called. A coin is known by its place.
 * @param {PlayReport} report
 */
export function namesOf({ noun, components, coins }) {
  return components.map(({ text }, index) => (coins ? words.coin(text) : words.component(noun, index + 1)));
}

/**
 * The XOR alone would give the wrong winner near the end of misère Nim.
 * @param {import("./reports.js").XorTable} xor
 */
function misereRemark({ rows }) {
  const large = rows.filter(({ value }) => BigInt(value) > 1n).length;
  const ones = rows.filter(({ value }) => value === "1").length;
  return large === 0 ? words.misereOnes(ones) : large === 1 ? words.misereLast : words.misereEarly;
}

/**
 * @param {PlayReport} report
 * @param {boolean} misere
 * @param {import("./reports.js").Game} [entry]
 */
export function showVerdict(report, misere, entry) {
  const { xor, verdict, reasons } = report;
  const columns = xor && (xor.total.value === "0" ? words.xorZero : words.xorNotZero);
  const value = verdict.value !== null && words.valueIs(String(verdict.value));
  const score = verdict.score !== undefined && words.scoreIs(String(verdict.score));
  const exception = misere && xor && misereRemark(xor);
  // With points already scored, the outcome of what is left is not that of the game.
  const summary = score || sentences(columns ?? value, exception, words.outcomes[verdict.outcome]);
  fill(part("values-heading"), xor ? words.xorHeading : words.verdictHeading);
  fill(part("values"), xor && xorTable(xor, namesOf(report)), make("p", {}, summary));
  showDecidingColumn(part("values"));
  const why = reasons ? words.reasonsFor({ report, reasons, names: namesOf(report), misere, entry }) : [];
  fill(part("explanation"), ...paragraphs(why), inEnglish(verdict.explanation ?? []));
}
