// A text area with line numbers, indentation and a mark on the line at fault.

import { fill, make, part } from "./dom.js";

const INDENT = "    ";
const FEWEST_LINES = 9;

export class Editor {
  #area = /** @type {HTMLTextAreaElement} */ (part("rule"));
  /** Tab indents, so Escape hands it back to those who move through the page by keyboard. */
  #tabLeaves = false;

  /** @param {() => void} changed */
  constructor(changed) {
    this.#area.oninput = () => {
      this.mark();
      changed();
    };
    this.#area.onkeydown = (event) => this.#press(event);
  }

  get text() {
    return this.#area.value;
  }

  set text(text) {
    if (text !== this.#area.value) this.#area.value = text;
    this.mark();
  }

  /** @param {number} [wrong] The line at fault, from 1. */
  mark(wrong) {
    const length = this.text.split("\n").length;
    const number = (/** @type {number} */ line) => make("div", line === wrong ? { class: "wrong" } : {}, String(line));
    fill(part("lines"), ...Array.from({ length }, (_, index) => number(index + 1)));
    this.#area.rows = Math.max(length + 1, FEWEST_LINES);
    this.#area.setAttribute("aria-invalid", String(wrong !== undefined));
    this.#area.style.setProperty("--line-number", String(wrong ?? 0));
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const leaves = this.#tabLeaves;
    this.#tabLeaves = event.key === "Escape";
    if (event.isComposing || event.shiftKey || event.ctrlKey || event.altKey || event.metaKey) return;
    const { selectionStart: start, selectionEnd: end } = this.#area;
    const line = this.text.slice(0, start).split("\n").at(-1) ?? "";
    if (event.key === "Tab" && !leaves && start === end) {
      this.#insert(event, INDENT);
    } else if (event.key === "Enter") {
      this.#insert(event, `\n${line.match(/^[ \t]*/)?.[0]}${line.trimEnd().endsWith(":") ? INDENT : ""}`);
    }
  }

  /**
   * @param {KeyboardEvent} event
   * @param {string} text
   */
  #insert(event, text) {
    // No newer call inserts text in a way that the browser's undo knows about.
    if (document.execCommand("insertText", false, text)) event.preventDefault();
  }
}
