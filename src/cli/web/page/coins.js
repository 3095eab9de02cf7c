// A row or a grid of coins. The player turns some over, and then makes that the move.

import { button, enable, make } from "./dom.js";
import { words } from "./words.js";

/** @typedef {import("./reports.js").Move} Move */

/** @type {(first: number, last: number) => number[]} */
const range = (first, last) => Array.from({ length: last - first + 1 }, (_, step) => first + step);
/** @param {Iterable<number[] | string>} places */
const keyOf = (places) => [...places].map(String).sort().join(" ");

export class Coins {
  /** @type {Map<string, HTMLButtonElement>} By the row and the column. */
  #coins = new Map();
  /** @type {Set<string>} */
  #turned = new Set();
  #heads;
  #moves;
  #play;
  #confirm = button(words.turnOver, () => this.#finish(), { "data-key": "turn" });
  #remark = make("span", { class: "faint", role: "status" });

  /**
   * @param {import("./reports.js").Coins} coins
   * @param {Move[]} moves
   * @param {((move: Move) => void)?} play Missing while it is not a person's turn.
   */
  constructor({ first, last, heads }, moves, play) {
    this.#heads = new Set(heads.map(String));
    this.#moves = new Map(moves.map((move) => [keyOf(move.turns ?? []), move]));
    this.#play = play;
    const isGrid = first[1] === 0;
    const rows = range(first[0], last[0]).map((row) => {
      const coins = range(first[1], last[1]).map((column) => this.#coin([row, column], isGrid));
      return make("div", {}, ...coins);
    });
    this.element = make(
      "div",
      { class: "component" },
      make("div", { class: isGrid ? "coins grid" : "coins" }, ...rows),
      make("div", { class: "row" }, this.#confirm, this.#remark),
    );
    this.#show();
  }

  /**
   * Marks a move until the next position.
   * @param {Move} move
   */
  suggest(move) {
    for (const place of move.turns ?? []) this.#coins.get(String(place))?.classList.add("marked");
  }

  /** @type {(place: number[], isGrid: boolean) => HTMLElement} */
  #coin(place, isGrid) {
    const [key, name] = [String(place), isGrid ? String(place) : String(place[1])];
    const turn = () => {
      if (!this.#play) return;
      if (!this.#turned.delete(key)) this.#turned.add(key);
      this.#show();
    };
    const coin = button("", turn, { class: "coin", "data-key": `coin ${key}`, "data-name": name });
    enable(coin, Boolean(this.#play));
    this.#coins.set(key, coin);
    return make("div", {}, coin, make("small", { "aria-hidden": "true" }, name));
  }

  #show() {
    for (const [key, coin] of this.#coins) {
      const isHead = this.#heads.has(key) !== this.#turned.has(key);
      coin.textContent = isHead ? words.head : words.tail;
      coin.classList.toggle("head", isHead);
      coin.setAttribute("aria-pressed", String(this.#turned.has(key)));
      coin.setAttribute("aria-label", words.moveAt(words.coin(coin.dataset.name ?? ""), words.side(isHead)));
    }
    const isMove = this.#moves.has(keyOf(this.#turned));
    enable(this.#confirm, isMove && Boolean(this.#play));
    this.#remark.textContent = this.#turned.size > 0 && !isMove ? words.notAMove : "";
  }

  #finish() {
    const move = this.#moves.get(keyOf(this.#turned));
    if (move) this.#play?.(move);
  }
}
