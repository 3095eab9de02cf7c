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

/** @typedef {import("./reports.js").XorTable} XorTable */
/** @typedef {import("./reports.js").XorRow} XorRow */

/** @type {(bit: string, total: string) => Record<string, string>} */
const bitStyle = (bit, total) => ({ class: `bit ${bit === "1" ? "one" : ""} ${total === "1" ? "odd" : ""}` });

/**
 * @param {XorTable} table
 * @param {string[]} names Those of the components.
 */
export function xorTable({ rows, total, last_place: lastPlace, cut }, names) {
  const width = total.binary.length;
  const isLong = width > FEW_BITS;
  /** @type {(name: string, row: XorRow) => HTMLElement} */
  const line = (name, { value, binary }) => {
    const bits = [...binary].map((bit, column) => make("td", bitStyle(bit, total.binary[column]), bit));
    const [before, after] = [cut, lastPlace > 0].map((more) => more && make("td", {}, "…"));
    const [heading, number] = [make("th", { scope: "row" }, name), make("td", { class: "value" }, value)];
    // A long number would push its digits out of sight.
    return make("tr", {}, heading, !isLong && number, before, ...bits, after, isLong && number);
  };
  const deciding = total.binary.indexOf("1");
  const mark = (/** @type {number} */ column) => (column === deciding ? "▼" : "");
  const tops = [...total.binary].map((_, column) => (isLong ? mark(column) : String(2 ** (width - 1 - column))));
  const [left, right] = [cut, lastPlace > 0].map((more) => (more ? [""] : []));
  const headings = isLong ? ["", ...left, ...tops, ...right, words.value] : ["", words.value, ...tops];
  const table = make(
    "table",
    { class: isLong ? "xor long" : "xor" },
    make("thead", {}, make("tr", {}, ...headings.map((text) => make("th", { scope: "col" }, text)))),
    make("tbody", {}, ...rows.map((row, index) => line(names[index], row))),
    make("tfoot", {}, line(words.xor, total)),
  );
  return scrolling(table);
}

/**
 * Scrolls the XOR table in `parent` to its first odd column, which decides the move.
 * @param {HTMLElement} parent
 */
export function showDecidingColumn(parent) {
  const [frame, cell] = [parent.querySelector(".scroll"), parent.querySelector("tfoot .odd")];
  if (!frame || !cell) return;
  const [outer, inner] = [frame.getBoundingClientRect(), cell.getBoundingClientRect()];
  if (inner.right > outer.right) frame.scrollLeft += inner.left - outer.left - outer.width / 2;
}

/**
 * A line of the XOR table to stand beside its component, where a screen has no room for both. Of long values it has
 * the digits from the deciding column on.
 * @param {XorTable} table
 * @param {XorRow} row
 */
export function bitStrip({ total, last_place: lastPlace, cut }, { value, binary }) {
  const start = Math.max(0, Math.min(total.binary.indexOf("1"), binary.length - FEW_BITS));
  const shown = [...binary.slice(start, start + FEW_BITS)];
  const bits = shown.map((bit, column) => make("span", bitStyle(bit, total.binary[start + column]), bit));
  const [before, after] = [cut || start > 0, lastPlace > 0 || start + FEW_BITS < binary.length];
  const number = !before && !after && words.valueInBits(value);
  return make("span", { class: "bits", "aria-hidden": "true" }, number, before && "…", ...bits, after && "…");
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
