// A text area with line numbers, indentation and a mark on the line at fault.

import { fill, make, part } from "./dom.js";

const INDENT = "    ";
const FEWEST_LINES = 9;

export class Editor {
  #area;
  #lines = make("div", { class: "lines", "aria-hidden": "true" });
  /** Tab indents, so Escape hands it back to those who move through the page by keyboard. */
  #tabLeaves = false;

  /**
   * @param {string} id That of the text area.
   * @param {() => void} changed
   */
  constructor(id, changed) {
    this.#area = /** @type {HTMLTextAreaElement} */ (part(id));
    this.#area.before(this.#lines);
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

  /** @param {import("./reports.js").Problem} [problem] Its line is shaded, and the part at fault underlined. */
  mark(problem) {
    const wrong = problem?.line;
    const length = this.text.split("\n").length;
    const number = (/** @type {number} */ line) => make("div", line === wrong ? { class: "wrong" } : {}, String(line));
    fill(this.#lines, ...Array.from({ length }, (_, index) => number(index + 1)));
    this.#area.rows = Math.max(length + 1, FEWEST_LINES);
    this.#area.setAttribute("aria-invalid", String(wrong !== undefined));
    this.#area.style.setProperty("--line-number", String(wrong ?? 0));
    const characters = [...(this.text.split("\n")[(wrong ?? 0) - 1] ?? "")];
    const start = (problem?.column ?? 1) - 1;
    for (const [name, end] of Object.entries({ start, end: start + (problem?.length ?? 0) })) {
      this.#area.style.setProperty(`--span-${name}`, `${this.#width(characters.slice(0, end))}px`);
    }
  }

  /**
   * How wide the start of a line is. Chinese characters and tabs are wider than the rest.
   * @param {string[]} characters
   */
  #width(characters) {
    const ruler = make("span", { class: "ruler" }, characters.join(""));
    this.#area.after(ruler);
    const { width } = ruler.getBoundingClientRect();
    ruler.remove();
    return width;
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
