// Draws the components of a position. The server says what each click means.

import { enable, fill, make } from "./dom.js";
import { whenLeft } from "./typing.js";
import { words } from "./words.js";

/** @typedef {import("./reports.js").Move} Move */
/** @typedef {import("./reports.js").Click} Click */
/** @typedef {import("./reports.js").Component} Component */
/** @typedef {{move: Move, click?: Click}} Option */
/**
 * @typedef {object} Handlers
 * @property {((move: Move) => void)?} play Missing while it is not a person's turn.
 * @property {((place: number, typed: string) => Promise<boolean | undefined>)?} edit Missing where the numbers are
 *   not the whole state.
 */

/** Rows longer than this get smaller stones. */
const FEW_STONES = 15;

/** One component on the page. */
export class Piece {
  /** @type {HTMLButtonElement[][]} */
  #spots = [];
  /** @type {Map<string, HTMLElement>} */
  #buttons = new Map();
  /** @type {Option | undefined} */
  #suggested;
  #choices = make("div", { class: "choices" });
  #component;
  #handlers;
  #name;

  /**
   * @param {string} name
   * @param {Component} component
   * @param {Handlers} handlers
   * @param {HTMLElement} [bits] Its value, to stand beside its name.
   */
  constructor(name, component, handlers, bits) {
    this.#name = name;
    this.#component = component;
    this.#handlers = handlers;
    const { numbers, text, plain, board, picture, moves, capped } = component;
    const rows = this.#drawSpots();
    // The numbers of a string or a tuple mean nothing to a player, and squares show all that a board remembers.
    const whole = !plain && board?.kind !== "squares" && make("code", { class: "state" }, text);
    const shown = whole ? numbers.slice(0, rows.length) : numbers;
    const counts = shown.map((digits, place) => this.#count(digits, place));
    const line = (/** @type {import("./dom.js").Child[]} */ ...parts) => make("div", { class: "row" }, ...parts);
    const memory = counts.length > rows.length && make("span", { class: "faint" }, words.memory);
    const body =
      board?.kind === "stones"
        ? [...rows.map((row, place) => line(counts[place], row)), memory && line(memory, ...counts.slice(rows.length))]
        : [line(...counts), board ? make("div", { class: "squares" }, ...rows) : picture && make("pre", {}, picture)];
    const buttons = moves.filter((move) => !move.clicks).map((move) => this.#button({ move }));
    this.element = make(
      "div",
      { class: "component", role: "group", "aria-label": name },
      make("div", { class: "name" }, name, bits),
      whole,
      ...body,
      this.#choices,
      make("div", { class: capped ? "choices few" : "choices" }, ...buttons),
      capped && make("p", { class: "faint" }, words.moreMoves),
    );
  }

  /**
   * Marks a move until the next position.
   * @param {Move} move
   */
  suggest(move) {
    const listed = this.#component.moves.find(({ text }) => text === move.text);
    this.#suggested = listed && { move: listed, click: listed.clicks?.[0] };
    this.#mark();
  }

  /** @param {Option} [option] */
  #mark(option = this.#suggested) {
    for (const marked of this.element.querySelectorAll(".marked, .cut")) marked.classList.remove("marked", "cut");
    if (option && !option.click) this.#buttons.get(option.move.text)?.classList.add("marked");
    for (const [row, first, end] of option?.click?.takes ?? []) {
      if (first === end) this.#spots[row][first].classList.add("cut");
      for (const spot of this.#spots[row].slice(first, end)) spot.classList.add("marked");
    }
  }

  /**
   * @param {HTMLElement} element
   * @param {Option} option
   */
  #preview(element, option) {
    if (!this.#handlers.play) return;
    element.onpointermove = element.onfocus = () => this.#mark(option);
    element.onblur = () => this.#mark();
    element.onpointerleave = () => this.#choices.contains(document.activeElement) || this.#mark();
  }

  /** @param {Option} option */
  #button(option) {
    const button = make("button", { "data-key": option.move.text }, words.moveWords(option.move));
    enable(button, Boolean(this.#handlers.play));
    button.onclick = () => this.#handlers.play?.(option.move);
    this.#preview(button, option);
    this.#buttons.set(option.move.text, button);
    return button;
  }

  /**
   * @param {string} digits
   * @param {number} place
   */
  #count(digits, place) {
    const { edit } = this.#handlers;
    if (!edit) return make("span", { class: "number" }, digits);
    const key = `${this.#name} ${place}`;
    const input = make("input", { inputmode: "numeric", "aria-label": this.#name, "data-key": key });
    input.value = digits;
    input.style.setProperty("--digits", String(digits.length));
    input.oninput = () => input.style.setProperty("--digits", String(input.value.length));
    whenLeft(input, async () => {
      if (input.value.trim() && input.value !== digits) return edit(place, input.value);
      input.value = digits;
      return true;
    });
    /** @type {(sign: string, label: string, step: bigint) => HTMLElement} */
    const stepper = (sign, label, step) => {
      const button = make("button", { "aria-label": words.moveAt(this.#name, label), "data-key": key + sign }, sign);
      const next = BigInt(digits) + step;
      // Stones stop at none, but a number that has no stones may be a coordinate.
      const allowed = next >= 0n || (this.#component.signed && !this.#component.board);
      enable(button, allowed);
      button.onclick = () => allowed && edit(place, String(next));
      return button;
    };
    return make("div", { class: "stepper" }, stepper("−", words.fewer, -1n), input, stepper("+", words.more, 1n));
  }

  /** One element for each row. Tab stops once in a component, and the arrow keys move within it. */
  #drawSpots() {
    const { board, moves } = this.#component;
    if (!board) return [];
    const lengths = board.rows.map((row) => (typeof row === "string" ? row.length : row));
    /** @type {Option[][][]} */
    const options = lengths.map((length) => Array.from({ length }, () => []));
    for (const move of moves) {
      for (const click of move.clicks ?? []) {
        options[click.at[0]][click.at[1]].push({ move: click.mirrored ?? move, click });
      }
    }
    this.#spots = options.map((line, row) => line.map((here, column) => this.#spot(row, column, here)));
    for (const [row, marks] of (board.kind === "squares" ? board.rows : []).entries()) {
      for (const [column, mark] of [...marks].entries()) this.#spots[row][column].dataset.mark = mark;
    }
    const all = this.#spots.flat();
    (all[options.flat().findLastIndex((here) => here.length > 0)] ?? all[0])?.setAttribute("tabindex", "0");
    const style = board.kind === "squares" ? "" : Math.max(...lengths) > FEW_STONES ? "stones many" : "stones";
    return this.#spots.map((spots) => make("div", { class: style }, ...spots));
  }

  /**
   * @param {number} row
   * @param {number} column
   * @param {Option[]} options
   */
  #spot(row, column, options) {
    const meaning = options.length === 1 ? words.moveWords(options[0].move) : words.severalMoves(options.length);
    const place = words.spot(row + 1, column + 1);
    const label = words.moveAt(place, meaning);
    const spot = make("button", { class: "spot", tabindex: "-1", "aria-label": label, "data-key": this.#name + place });
    enable(spot, Boolean(this.#handlers.play) && options.length > 0);
    spot.onkeydown = (event) => this.#walk(event, row, column);
    spot.classList.toggle("idle", options.length === 0);
    if (options.length === 0 || !this.#handlers.play) return spot;
    spot.title = meaning;
    this.#preview(spot, options[0]);
    spot.onclick = () => (options.length === 1 ? this.#handlers.play?.(options[0].move) : this.#offer(options, spot));
    return spot;
  }

  /**
   * Lets the player choose among the moves that one click may mean.
   * @param {Option[]} options
   * @param {HTMLElement} spot
   */
  #offer(options, spot) {
    const buttons = options.map((option) => this.#button(option));
    fill(this.#choices, ...buttons);
    buttons[0].focus();
    this.#choices.onkeydown = (event) => {
      if (event.key !== "Escape") return;
      spot.focus();
      fill(this.#choices);
    };
  }

  /**
   * @param {KeyboardEvent} event
   * @param {number} row
   * @param {number} column
   */
  #walk(event, row, column) {
    const rows = this.#spots.filter((spots) => spots.length > 0);
    const [own, beside] = [this.#spots[row], (/** @type {number} */ step) => rows[rows.indexOf(own) + step] ?? own];
    const nearest = (/** @type {HTMLElement[]} */ spots) => spots[Math.min(column, spots.length - 1)];
    /** @type {Record<string, HTMLElement | undefined>} */
    const targets = {
      ArrowLeft: own[column - 1],
      ArrowRight: own[column + 1],
      ArrowUp: nearest(beside(-1)),
      ArrowDown: nearest(beside(1)),
      Home: own[0],
      End: own.at(-1),
    };
    const target = targets[event.key];
    if (!target) return;
    event.preventDefault();
    for (const spot of rows.flat()) spot.tabIndex = spot === target ? 0 : -1;
    target.focus();
  }
}

/**
 * Replaces the content of `board`, leaving the focus on the same control or as near to it as is left.
 * @param {HTMLElement} board
 * @param {HTMLElement[]} elements
 * @param {HTMLElement} lastResort
 */
export function redraw(board, elements, lastResort) {
  const focused = document.activeElement;
  const index = [...board.children].findIndex((child) => child.contains(focused));
  const byKeyboard = focused?.matches(":focus-visible");
  fill(board, ...elements);
  if (index < 0 || !byKeyboard) return;
  const key = focused?.getAttribute("data-key");
  const same = [...board.querySelectorAll("[data-key]")].find((control) => control.getAttribute("data-key") === key);
  const playable = ".spot[tabindex='0'], .choices button, .coin";
  const next = same ?? elements[index]?.querySelector(playable) ?? board.querySelector(playable) ?? lastResort;
  if (next instanceof HTMLElement) next.focus({ preventScroll: true });
  if (next instanceof HTMLInputElement) next.select();
}
