// The XOR table of a position, and the table of a game.

import { make } from "./dom.js";
import { sentences, words } from "./words.js";

/** @typedef {import("./reports.js").Entry} Entry */

const MOST_LINES = 100;
const MOST_COLUMNS = 64;
const MOST_POSITIONS = 500;
/** With more binary digits than this, their worths no longer fit above them. */
const FEW_BITS = 10;

/** @param {HTMLElement} content */
const scrolling = (content) => make("div", { class: "scroll", tabindex: "0" }, content);

/**
 * @param {import("./reports.js").XorTable} table
 * @param {string} noun
 */
export function xorTable({ rows, total, last_place: lastPlace, cut }, noun) {
  const width = total.binary.length;
  /** @type {(name: string, row: import("./reports.js").XorRow) => HTMLElement} */
  const line = (name, { value, binary }) => {
    const bits = [...binary].map((bit, column) => {
      const style = ["bit", bit === "1" ? "one" : "", total.binary[column] === "1" ? "odd" : ""];
      return make("td", { class: style.join(" ") }, bit);
    });
    const [before, after] = [cut, lastPlace > 0].map((more) => more && make("td", {}, "…"));
    const heading = make("th", { scope: "row" }, name);
    return make("tr", {}, heading, make("td", { class: "value" }, value), before, ...bits, after);
  };
  const worths = width > FEW_BITS ? [] : [...total.binary].map((_, column) => String(2 ** (width - 1 - column)));
  const headings = ["", words.value, ...worths].map((text) => make("th", { scope: "col" }, text));
  const table = make(
    "table",
    { class: width > FEW_BITS ? "xor long" : "xor" },
    make("thead", {}, make("tr", {}, ...headings)),
    make("tbody", {}, ...rows.map((row, index) => line(words.component(noun, index + 1), row))),
    make("tfoot", {}, line(words.xor, total)),
  );
  return scrolling(table);
}

/** @param {import("./reports.js").Exploration} exploration */
export function valueTable({ table: { values, scores, outcomes, losing, positions }, period }) {
  if (positions) return reachableTable(positions);
  if (!values) return positionList(losing ?? []);
  const isGrid = Array.isArray(values[0]);
  const folds = period !== null && period > 1 && period <= MOST_COLUMNS;
  // A short period is repeated, so that the lines stay about a dozen long.
  const foldedWidth = folds ? period * Math.max(1, Math.floor(14 / period)) : 10;
  const width = Array.isArray(values[0]) ? values[0].length : foldedWidth;
  const [entries, letters] = [scores ?? values, outcomes ?? []].map((list) => /** @type {Entry[]} */ (list.flat()));
  const [lines, columns] = [Math.ceil(entries.length / width), Math.min(width, MOST_COLUMNS)];

  const cell = (/** @type {number} */ index) => {
    if (index >= entries.length) return null;
    const shown = String(entries[index] ?? letters[index] ?? "·");
    return make("td", (letters[index] ? letters[index] === "P" : shown === "0") ? { class: "lost" } : {}, shown);
  };
  const line = (/** @type {number} */ row) => {
    const cells = Array.from({ length: columns }, (_, column) => cell(row * width + column));
    return make("tr", {}, make("th", { scope: "row" }, String(isGrid ? row : row * width)), ...cells);
  };
  const headings = Array.from({ length: columns }, (_, column) => `${isGrid ? "" : "+"}${column}`);
  const head = make("tr", {}, ...[isGrid ? "" : "n", ...headings].map((text) => make("th", { scope: "col" }, text)));
  const body = Array.from({ length: Math.min(lines, MOST_LINES) }, (_, row) => line(row));
  const notes = [
    scores ? words.scoresHelp : entries.every((entry) => entry === null) ? words.outcomesHelp : words.tableHelp,
    isGrid ? words.gridHelp : folds && words.foldedAt(width),
    (lines > MOST_LINES || width > columns) && words.tableCut,
  ];
  return [
    scrolling(make("table", { class: "values" }, make("thead", {}, head), make("tbody", {}, ...body))),
    make("p", { class: "faint" }, sentences(...notes)),
  ];
}

/** @param {import("./reports.js").Row[]} rows */
function reachableTable(rows) {
  const all = /** @type {const} */ (["position", "player", "outcome", "value", "score"]);
  const columns = all.filter((name) => rows.some((row) => (row[name] ?? null) !== null));
  /** @param {import("./reports.js").Row} row */
  const line = (row) => {
    const cells = columns.map((name) => make("td", {}, String(row[name] ?? "")));
    return make("tr", row.outcome === "P" ? { class: "lost" } : {}, ...cells);
  };
  const head = make("tr", {}, ...columns.map((name) => make("th", { scope: "col" }, words.columns[name])));
  const body = make("tbody", {}, ...rows.slice(0, MOST_POSITIONS).map(line));
  return [
    scrolling(make("table", { class: "values reachable" }, make("thead", {}, head), body)),
    make("p", { class: "faint" }, sentences(words.outcomesHelp, rows.length > MOST_POSITIONS && words.tableCut)),
  ];
}

/** @param {import("./reports.js").Whole[][]} positions */
function positionList(positions) {
  const shown = positions.slice(0, MOST_POSITIONS).map((numbers) => make("span", {}, `(${numbers.join(", ")})`));
  return [
    make("p", {}, words.losingPositions),
    scrolling(make("div", { class: "positions" }, ...shown)),
    make("p", { class: "faint" }, positions.length > shown.length && words.tableCut),
  ];
}
